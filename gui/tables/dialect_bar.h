#pragma once

#include "app/tables/table.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace lloyd {

/// Shows how a text table is taken to be written, and lets each guess be overruled.
class DialectBar : public QWidget {
    Q_OBJECT
public:
    /// Writes the user's choices into `options`, which must outlive it.
    explicit DialectBar(TableOptions& options);

    void showDialect(const Dialect& dialect);

    /// A workbook has only titles and a header to choose.
    void showPunctuation(bool shown);

Q_SIGNALS:
    void changed();

private:
    QWidget* m_punctuation;
    QComboBox *m_delimiter, *m_decimal, *m_encoding, *m_quoting;
    QSpinBox *m_skipRows, *m_headerLines;
    QCheckBox *m_header, *m_keepTotals;
};

} // namespace lloyd
