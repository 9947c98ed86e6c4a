#include "gui/tables/sheet_bar.h"

#include "gui/widgets/controls.h"

#include <QComboBox>

namespace lloyd {

SheetBar::SheetBar(TableOptions& options) : m_sheets(new QComboBox) {
    m_sheets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_sheets->setMinimumContentsLength(20);
    connect(m_sheets, &QComboBox::textActivated, this, [this, &options](const QString& name) {
        options.sheet = name.toStdString();
        // Another sheet has its own titles and header.
        options.skipRows.reset();
        options.header.reset();
        options.subheaders.reset();
        Q_EMIT changed();
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    addField(row, "Sheet", m_sheets, "The file holds several tables. This one is read.");
}

void SheetBar::showSheets(const Table& table) {
    setVisible(table.sheets.size() > 1);
    if (m_sheets->count() == 0)
        for (const std::string& name : table.sheets) m_sheets->addItem(QString::fromStdString(name));
    m_sheets->setCurrentText(QString::fromStdString(table.sheet));
}

} // namespace lloyd
