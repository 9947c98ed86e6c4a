#pragma once

#include "gui/shell/workspaces.h"

#include <QToolBar>

class QToolButton;

namespace lloyd {

class Commands;

/// The buttons that switch the workspace, and those of `toolGroups` for the current one.
class ToolBar : public QToolBar {
public:
    /// Every action that `toolGroups` names must have been added to `commands`.
    ToolBar(Commands& commands, const QList<QAction*>& workspaces);

    void showToolsOf(Workspace workspace);

private:
    QToolButton* makeButton(QAction* action);
    /// Leaves out the tools' labels where they do not all fit.
    void fitLabels();
    void resizeEvent(QResizeEvent* event) override;

    struct Tool {
        ToolInfo info;
        QToolButton* button;
        QAction* place; ///< Shows and hides the button. Hiding the button's own action would disable its key.
    };
    QList<Tool> m_tools;
};

} // namespace lloyd
