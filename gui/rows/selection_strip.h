#pragma once

#include <QWidget>

class QLabel;

namespace lloyd {

class Commands;
class Document;

/// The menu actions that do something with the selected rows. All features must have added theirs.
QList<QAction*> actionsOnSelection(const Commands& commands);

/// A strip with the tools that select, the number of selected rows, and buttons for what can be done with them. It is
/// shown for tables alone.
class SelectionStrip : public QWidget {
public:
    SelectionStrip(Commands& commands, Document& document);

private:
    void addButtons();
    void refresh();

    Commands* m_commands;
    Document* m_document;
    QLabel* m_count;
    QWidget* m_uses; ///< Holds the buttons that need a selection.
    bool m_hasButtons = false;
};

} // namespace lloyd
