#pragma once

#include "app/tables/table.h"

#include <QWidget>

class QComboBox;

namespace lloyd {

/// Chooses among a workbook's sheets, or the tables of a ZIP archive. It is hidden unless there are several.
class SheetBar : public QWidget {
    Q_OBJECT
public:
    /// Changes `options`, which must outlive the bar.
    explicit SheetBar(TableOptions& options);

    void showSheets(const Table& table);

Q_SIGNALS:
    void changed();

private:
    QComboBox* m_sheets;
};

} // namespace lloyd
