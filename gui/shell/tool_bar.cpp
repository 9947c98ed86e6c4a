#include "gui/shell/tool_bar.h"

#include "gui/paint/icons.h"
#include "gui/widgets/commands.h"

#include <QLayout>
#include <QMenu>
#include <QToolButton>

namespace lloyd {
namespace {

/// An action with a menu of the entries of `all` that can be used at the moment.
QAction* makeExportAction(const QMenu& all, QWidget* parent) {
    auto* menu = new QMenu("Export", parent);
    menu->setToolTipsVisible(true);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &all] {
        menu->clear();
        for (QAction* action : all.actions())
            if (action->isEnabled()) menu->addAction(action);
    });
    menu->menuAction()->setObjectName("Export");
    menu->menuAction()->setToolTip("Saves the view, the run or its numbers as a file.");
    return menu->menuAction();
}

} // namespace

ToolBar::ToolBar(Commands& commands, const QList<QAction*>& workspaces) : QToolBar("Toolbar") {
    setObjectName("toolbar");
    setMovable(false);
    toggleViewAction()->setVisible(false); // Without the toolbar, nothing would say which workspace this is.
    setIconSize({16, 16});
    for (QAction* action : workspaces) {
        QToolButton* button = makeButton(action);
        QFont bold = button->font();
        bold.setBold(true);
        button->setFont(bold);
        addWidget(button);
    }
    const QList<QList<ToolInfo>> groups = toolGroups();
    for (const QList<ToolInfo>& group : groups) {
        if (&group == &groups.last()) {
            auto* gap = new QWidget;
            gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
            addWidget(gap);
        } else {
            addSeparator();
        }
        for (const ToolInfo& info : group) {
            QAction* action =
                info.action == "Export" ? makeExportAction(*commands.exportMenu, this) : commands.action(info.action);
            action->setIcon(iconOf(info.icon));
            action->setIconText(info.label);
            QToolButton* button = makeButton(action);
            m_tools.append({info, button, addWidget(button)});
        }
    }
}

QToolButton* ToolBar::makeButton(QAction* action) {
    if (const QString key = action->shortcut().toString(QKeySequence::NativeText); !key.isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(action->toolTip(), key));
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->objectName());
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    button->setIconSize(iconSize());
    return button;
}

void ToolBar::showToolsOf(Workspace workspace) {
    for (const auto& [info, button, place] : std::as_const(m_tools))
        place->setVisible(info.in.isEmpty() || info.in.contains(workspace));
    fitLabels();
}

void ToolBar::fitLabels() {
    for (const Tool& tool : std::as_const(m_tools))
        tool.button->setToolButtonStyle(tool.info.label.isEmpty() ? Qt::ToolButtonIconOnly
                                                                  : Qt::ToolButtonTextBesideIcon);
    for (const Tool& tool : std::as_const(m_tools)) {
        layout()->invalidate();
        if (sizeHint().width() <= width()) break;
        tool.button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
}

void ToolBar::resizeEvent(QResizeEvent* event) {
    QToolBar::resizeEvent(event);
    fitLabels();
}

} // namespace lloyd
