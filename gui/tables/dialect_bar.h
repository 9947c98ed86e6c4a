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
    /// Writes the user's choices into `options`, which must outlive the bar.
    explicit DialectBar(TableOptions& options);

    void showDialect(const Dialect& dialect);

    /// Shows or hides the controls for delimiter, decimal mark, quotes and encoding, which a workbook has no use for.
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
