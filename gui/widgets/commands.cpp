#include "gui/widgets/commands.h"

#include <QMainWindow>
#include <QMenuBar>

namespace lloyd {

Commands::Commands(QMainWindow& window)
    : QObject(&window),
      fileMenu(window.menuBar()->addMenu("&File")),
      editMenu(window.menuBar()->addMenu("&Edit")),
      selectMenu(window.menuBar()->addMenu("&Select")),
      viewMenu(window.menuBar()->addMenu("&View")),
      runMenu(window.menuBar()->addMenu("&Run")),
      exploreMenu(window.menuBar()->addMenu("&Analyse")),
      tableMenu(window.menuBar()->addMenu("&Table")),
      paletteMenu(window.menuBar()->addMenu("&Palette")),
      lessonsMenu(window.menuBar()->addMenu("&Lessons")),
      helpMenu(window.menuBar()->addMenu("&Help")),
      exportMenu(new QMenu("E&xport", fileMenu)),
      panelsMenu(new QMenu("Pa&nels", viewMenu)),
      m_window(&window) {}

QAction* Commands::add(QMenu* menu, const QString& text, const QKeySequence& key, const std::function<void()>& act,
                       const Condition& enabled) {
    QAction* action = menu->addAction(text, key, this, act);
    action->setObjectName(QString(text).remove('&').remove("…"));
    if (enabled) track([action, enabled] { action->setEnabled(enabled()); });
    return action;
}

QAction* Commands::action(const QString& name) const {
    auto* found = m_window->menuBar()->findChild<QAction*>(name);
    if (!found) throw std::logic_error("There is no action called " + name.toStdString());
    return found;
}

void Commands::track(const std::function<void()>& refresh) {
    connect(this, &Commands::stateChanged, this, refresh);
    refresh();
}

} // namespace lloyd
