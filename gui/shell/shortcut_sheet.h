#pragma once

#include <QList>

class QAction;
class QMainWindow;

namespace lloyd {

/// The entries of the menu that `action` opens, and of the menus inside that; or else `action` alone.
QList<QAction*> entriesOf(QAction* action);

/// Opens a list of every key in the window's menus, and returns at once.
void showShortcutSheet(QMainWindow& window);

} // namespace lloyd
