#pragma once

#include "app/tables/table.h"

#include <QWidget>

class QCheckBox;

namespace lloyd {

/// Shows what is done to a table's numbers, and lets the user overrule it.
class PreparationBar : public QWidget {
    Q_OBJECT
public:
    /// Changes `options`, which must outlive the bar.
    explicit PreparationBar(TableOptions& options);

    void showPreparation(const Preparation& preparation);

Q_SIGNALS:
    void changed();

private:
    const TableOptions* m_options;
    QCheckBox *m_standardize, *m_logs, *m_fillGaps, *m_asIs;
};

} // namespace lloyd
