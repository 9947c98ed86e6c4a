#include "gui/tables/part_bar.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace lloyd {
namespace {

QString describe(const PartOfTable& part, const QString& file) {
    const auto count = [](std::size_t rows) { return formatCount(static_cast<double>(rows)); };
    const QString all = formatCount(static_cast<double>(part.rows), "row");
    const QString leftOut = part.leftOut == 1 ? " is left out of the run." : " are left out of the run.";
    if (part.parts.empty()) return count(part.leftOut) + " of the " + all + " of " + file + leftOut;
    QString text = "This is a part of " + file + ": " + count(part.parts.front()) + " of its " + all;
    if (part.parts.size() > 1) text += ", selected in a part of " + count(part.parts[1]);
    return text + (part.leftOut > 0 ? ". " + count(part.leftOut) + " of them" + leftOut : ".");
}

} // namespace

PartBar::PartBar(Commands& commands, Document& document) : m_document(&document), m_text(makeTextLabel("part")) {
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    QFont bold = m_text->font();
    bold.setBold(true);
    m_text->setFont(bold);
    addMenuEntries(commands);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->addWidget(m_text, 1);
    for (const char* name : {"Take Back Left-Out Rows", "Back One Level", "Back to All Rows"}) {
        QAction* action = commands.action(name);
        auto* button = new QPushButton(name);
        button->setAccessibleName(name);
        button->setToolTip(action->toolTip());
        row->addWidget(button);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        commands.track([button, action] { button->setVisible(action->isEnabled()); });
    }
    connect(&document.playback(), &Playback::runReplaced, this, &PartBar::showPart);
    hide();
}

void PartBar::addMenuEntries(Commands& commands) {
    QMenu* menu = commands.tableMenu;
    const auto selected = [this] { return hasSelection(*m_document); };
    menu->addSeparator();
    commands.add(
                menu, "Leave O&ut Selection", {}, [this] { leaveOutSelection(*m_document); }, selected)
        ->setToolTip("Runs again without the selected rows. Exports give them the cluster -1.");
    commands
        .add(
            menu, "Ta&ke Back Left-Out Rows", {}, [this] { takeBackRows(*m_document); },
            [this] { return m_part.leftOut > 0; })
        ->setToolTip("Runs again with the rows that you left out.");
    commands.add(
                menu, "&Cluster Selection", {}, [this] { clusterSelection(*m_document); }, selected)
        ->setToolTip("Clusters the selected rows on their own. You can come back to this result.");
    commands
        .add(
            menu, "Back One Le&vel", {}, [this] { goBack(*m_document, false); },
            [this] { return m_part.parts.size() > 1; })
        ->setToolTip("Returns to the part in which these rows were selected.");
    commands
        .add(
            menu, "&Back to All Rows", {}, [this] { goBack(*m_document, true); },
            [this] { return !m_part.parts.empty(); })
        ->setToolTip("Returns to the result, the names and the selection of the whole table.");
}

void PartBar::showPart() {
    m_part = shownPart(*m_document);
    const bool partial = m_part.leftOut > 0 || !m_part.parts.empty();
    m_text->setText(partial ? describe(m_part, titleOf(m_document->run()->subject->recipe)) : QString());
    setVisible(partial);
}

} // namespace lloyd
