#pragma once

#include "app/document/editor.h"
#include "gui/views/hand_overlay.h"

class QAction;
class QMenu;

namespace lloyd {

class Commands;

/// The actions that change a run by hand, in the Edit menu and in a strip on each view of the document's points.
class EditCommands : public QObject {
    Q_OBJECT
public:
    /// `pages` holds the views, and becomes this object's parent.
    EditCommands(QWidget& pages, Document& document, Commands& commands);

    /// Whether the strips are always shown. Otherwise they appear only while a tool other than Move is in hand.
    void setOffersTools(bool offers);

private:
    void addUndoActions(QMenu* menu, Commands& commands);
    void addTools(QMenu* menu, Commands& commands);
    void addPointerActions(QMenu* menu, Commands& commands);
    void addStrip(ScatterView& view);
    /// Whether the rows are plotted on a map, where centres have no place.
    bool showsMap() const;
    void choose(Tool tool);
    void showStrips();
    void resizeBrush(double factor);

    /// Returns a function that calls `act` on the overlay of the visible view, if there is one.
    std::function<void()> inView(const std::function<void(HandOverlay&)>& act);

    Document* m_document;
    Editor m_editor;
    Hand m_hand;
    QList<HandOverlay*> m_overlays;
    QList<QAction*> m_tools;
    QList<QWidget*> m_strips;
    bool m_offersTools = true;
};

} // namespace lloyd
