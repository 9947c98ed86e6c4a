#pragma once

#include "gui/shell/workspaces.h"

#include <QTimer>
#include <QVariantMap>

class QDockWidget;
class QMainWindow;

namespace lloyd {

class ClusteringPanel;
class Commands;
class DataPanel;
class PageContext;
class Presenter;

/// The panels around the window's pages, and which of them are open.
class Docks : public QObject {
public:
    Docks(Commands& commands, PageContext& context, const Presenter& presenter);

    DataPanel& dataPanel() const { return *m_data; }

    /// Opens the workspace's panels and closes the others, except where the user has chosen otherwise. During a
    /// presentation that waits until its end.
    void arrangeFor(Workspace workspace);

    /// For each panel that the user has opened or closed against a workspace's default, by its title: whether it is
    /// open.
    const QVariantMap& choices() const { return m_choices; }
    void setChoices(const QVariantMap& choices);

private:
    QDockWidget* add(const QString& title, Qt::DockWidgetArea area, QWidget* panel);
    void arrange();
    /// Shares out each side's height anew if a panel there has to scroll.
    void fitHeights();
    bool eventFilter(QObject* watched, QEvent* event) override;

    Commands* m_commands;
    QMainWindow* m_window;
    const Presenter* m_presenter;
    QList<QDockWidget*> m_docks;
    DataPanel* m_data;
    ClusteringPanel* m_clustering;
    Workspace m_wanted = Workspace::Learn;
    std::optional<Workspace> m_arranged = m_wanted; ///< Empty while docks open and close without the user's choosing.
    QVariantMap m_choices;
    QTimer m_fitting;
};

} // namespace lloyd
