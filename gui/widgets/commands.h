#pragma once

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMainWindow;
class QMenu;

namespace lloyd {

/// A window's menus. The window, its pages and its features each add their own actions through this.
class Commands : public QObject {
    Q_OBJECT
public:
    using Condition = std::function<bool()>;

    /// Makes the window's menus, all empty.
    explicit Commands(QMainWindow& window);

    /// Adds an action that is enabled while `enabled` holds. Its object name is its text without "&" and "…".
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& key, const std::function<void()>& act,
                 const Condition& enabled = {});

    /// The action with this object name, for a button that triggers it. It must have been added.
    QAction* action(const QString& name) const;

    /// Calls `refresh` now, and at each `stateChanged`.
    void track(const std::function<void()>& refresh);

    QMainWindow& window() const { return *m_window; }

    QMenu *fileMenu, *editMenu, *selectMenu, *viewMenu, *runMenu, *exploreMenu, *tableMenu, *paletteMenu;
    QMenu *lessonsMenu, *helpMenu;
    QMenu *exportMenu, *panelsMenu; ///< These two are submenus, which the window places.

Q_SIGNALS:
    /// The document, the playback or the page has changed, and so perhaps a condition.
    void stateChanged();

    /// An action has a message for the status bar.
    void done(const QString& message);
    void exported(const QString& path, qint64 bytes);

private:
    QMainWindow* m_window;
};

} // namespace lloyd
