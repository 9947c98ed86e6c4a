#include "gui/rows/selection_strip.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolButton>

namespace lloyd {

QList<QAction*> actionsOnSelection(const Commands& commands) {
    QList<QAction*> actions;
    for (const char* name : {"Profile", "Copy", "Export", "Leave Out", "Cluster"})
        if (auto* action = commands.window().menuBar()->findChild<QAction*>(name + QString(" Selection")))
            actions << action;
    return actions;
}

SelectionStrip::SelectionStrip(Commands& commands, Document& document)
    : m_commands(&commands), m_document(&document), m_count(new QLabel(this)), m_uses(new QWidget(this)) {
    setObjectName("selection strip");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // It never widens the window.
    m_count->setObjectName("rows selected");
    m_count->setMinimumWidth(1);
    commands.track([this] { refresh(); });
}

void SelectionStrip::addButtons() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 6, 3);
    row->setSpacing(3);
    auto* uses = new QHBoxLayout(m_uses);
    uses->setContentsMargins({});
    uses->setSpacing(3);
    for (const char* name : {"Lasso", "Box"}) row->addWidget(makeToolButton(m_commands->action(name)));
    row->addSpacing(6);
    row->addWidget(m_count);
    row->addSpacing(6);
    row->addWidget(m_uses);
    for (QAction* action : actionsOnSelection(*m_commands) + QList{m_commands->action("Clear Selection")}) {
        action->setIconText(action->text().remove('&').remove(" Selection"));
        uses->addWidget(makeToolButton(action));
    }
    row->addStretch();
    row->addWidget(makeToolButton(m_commands->action("Table of Rows")));
}

void SelectionStrip::refresh() {
    const Table* table = m_document->run() ? m_document->run()->subject->tableFile() : nullptr;
    // Other features add their actions after this is made, but before there is any table.
    if (table && !std::exchange(m_hasButtons, true)) addButtons();
    setHidden(!table);
    const std::size_t count = m_document->annotations().selection.count();
    m_uses->setVisible(count > 0);
    m_count->setText(count > 0 ? formatCount(static_cast<double>(count), "row") + " selected" : "No rows selected");
}

} // namespace lloyd
