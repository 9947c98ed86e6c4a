#pragma once

#include "gui/shell/workspaces.h"

#include <QObject>

class QAction;

namespace lloyd {

class Commands;
class Document;
class RecentFiles;

/// Decides which workspace the window is in. Newly opened data picks its own, and the user may choose another.
///
/// The workspace always suits the data on show. So choosing one that does not leads to other data, and the window
/// switches only when that arrives.
class WorkspaceSwitcher : public QObject {
    Q_OBJECT
public:
    WorkspaceSwitcher(Commands& commands, Document& document, const RecentFiles& recent);

    Workspace current() const { return m_current; }

    /// One checkable action for each workspace.
    const QList<QAction*>& actions() const { return m_actions; }

    /// Switches without a look at the data.
    void enter(Workspace workspace);

    /// Asks which table or photo to open for Explore or Quantize.
    void offerData(Workspace workspace);

    /// Keeps the window in Learn when this data opens.
    void stayFor(const DataRecipe& recipe) { m_staysFor = recipe; }

Q_SIGNALS:
    void changed(lloyd::Workspace workspace);
    void fileChosen(const QString& path);

private:
    void choose(Workspace workspace);
    bool suitsData(Workspace workspace) const;
    bool showsUntouchedSample() const;
    void openSample(Workspace workspace);

    Commands* m_commands;
    Document* m_document;
    const RecentFiles* m_recent;
    QList<QAction*> m_actions;
    Workspace m_current = Workspace::Learn;
    std::optional<DataRecipe> m_staysFor;
};

} // namespace lloyd
