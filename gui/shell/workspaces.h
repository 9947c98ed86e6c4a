#pragma once

#include "app/subjects/recipe.h"

#include <QStringList>

#include <array>

namespace lloyd {

enum class Workspace { Learn, Explore, Quantize };

inline constexpr std::array allWorkspaces{Workspace::Learn, Workspace::Explore, Workspace::Quantize};

/// What the window shows for one job. Whatever a workspace leaves out is still in the menus, and keeps its key.
struct WorkspaceInfo {
    QString title; ///< With "&" before the mnemonic of its menu entry.
    QString icon, toolTip;
    QStringList pages;  ///< The ids of the pages that have a tab.
    QStringList panels; ///< The titles of the docks that are open, unless the user has closed them.
    QString manualPage; ///< Where Help opens the manual.
};

const WorkspaceInfo& infoOf(Workspace workspace);

/// The workspace that is made for this data. Learn can show any data, and the other two only their own.
Workspace workspaceFor(const DataRecipe& recipe);

/// A button of the toolbar.
struct ToolInfo {
    QString action; ///< The object name of a menu's action.
    QString icon;
    QString label;            ///< Empty for a button with an icon alone.
    QList<Workspace> in = {}; ///< Empty for a button that every workspace has.
};

/// The toolbar's buttons from left to right, in groups. The last group stands at the right end.
QList<QList<ToolInfo>> toolGroups();

} // namespace lloyd
