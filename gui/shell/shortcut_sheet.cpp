#include "gui/shell/shortcut_sheet.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QTextBrowser>

#include <array>

namespace lloyd {
namespace {

QStringList rowsOf(QAction* menu) {
    QStringList rows;
    for (const QAction* entry : entriesOf(menu)) {
        QStringList keys;
        for (const QKeySequence& key : entry->shortcuts()) keys << key.toString(QKeySequence::NativeText);
        keys.removeDuplicates();
        if (keys.isEmpty()) continue;
        rows << QString("<tr><td>%1&nbsp;&nbsp;</td><td><b>%2</b></td></tr>")
                    .arg(entry->text().remove('&').remove("…").toHtmlEscaped(), keys.join(", ").toHtmlEscaped());
    }
    if (!rows.isEmpty()) rows.prepend("<tr><td colspan='2'><h3>" + menu->text().remove('&') + "</h3></td></tr>");
    return rows;
}

} // namespace

QList<QAction*> entriesOf(QAction* action) {
    if (action->isSeparator()) return {};
    if (!action->menu()) return {action};
    QList<QAction*> entries;
    for (QAction* inner : action->menu()->actions()) entries << entriesOf(inner);
    return entries;
}

void showShortcutSheet(QMainWindow& window) {
    std::array<QStringList, 3> columns;
    for (QAction* menu : window.menuBar()->actions())
        *std::ranges::min_element(columns, {}, &QStringList::size) << rowsOf(menu);
    QString html = "<table width='100%' cellspacing='8'><tr>";
    for (const QStringList& rows : columns) html += "<td><table cellpadding='2'>" + rows.join("") + "</table></td>";

    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keyboard Shortcuts");
    auto* sheet = new QTextBrowser;
    sheet->setAccessibleName("Shortcut sheet");
    sheet->setHtml(html + "</tr></table>");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(sheet);
    layout->addWidget(buttons);
    dialog->resize((QSize(66, 40) * window.fontMetrics().height()).boundedTo(window.size()));
    dialog->open();
}

} // namespace lloyd
