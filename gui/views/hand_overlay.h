#pragma once

#include "app/subjects/strokes.h"

#include <QWidget>

class QMouseEvent;

namespace lloyd {

class Editor;
class ScatterView;
class Document;
struct Theme;

enum class Tool { Move, Add, Remove, Brush, Eraser };

/// What the left button does in a view.
struct Hand {
    Tool tool = Tool::Move;
    double brushRadius = 28; ///< In logical pixels.

    bool paints() const { return tool == Tool::Brush || tool == Tool::Eraser; }
};

/// A transparent overlay on a view of the document's points. It turns the mouse, and a pointer that keys move, into
/// edits, and shows the brush and the current stroke. Events that it does not use reach the view, and move the camera.
class HandOverlay : public QWidget {
    Q_OBJECT
public:
    /// All the arguments must outlive the overlay.
    HandOverlay(ScatterView& view, Document& document, Editor& editor, const Hand& hand);

    /// Selects the next centre and puts the pointer on it, so that `nudge` moves both.
    void selectNext();

    /// Moves the pointer by so many pixels.
    void nudge(QPointF distance);

    /// Uses a tool where the pointer is. Move picks a centroid up, or lets go of it.
    void use(Tool tool);

    /// Updates the cursor. Call it when the `Hand` has changed.
    void refresh();

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void paintStroke(QPainter& painter, const Stroke& stroke, const Theme& theme) const;

    /// Each returns whether the event was used.
    bool press(const QMouseEvent& event);
    bool move(const QMouseEvent& event);
    bool release();

    /// Positions are in the view's viewport.
    QPointF positionOf(int centroid) const;
    std::optional<int> nearestCentroid(double reach) const;

    /// The centre that the pointer is on, or else the one whose outline it is on.
    std::optional<int> grabbable() const;
    std::optional<int> selected() const;
    void select(std::optional<int> centroid);

    /// Returns a centre's coordinates after it is moved across the screen to `position`. Whatever the view does not
    /// show of it stays unchanged.
    std::vector<double> placeAt(int centroid, QPointF position) const;
    void beginStroke(Tool tool);
    void extendStroke();
    void showKeyPointer();

    ScatterView* m_view;
    Document* m_document;
    Editor* m_editor;
    const Hand* m_hand;

    QPointF m_pointer;
    bool m_keyed = false;    ///< Whether keys placed the pointer last, so that it needs to be drawn.
    bool m_hovering = false; ///< Whether the mouse is over the view.
    std::optional<int> m_selectedId;
    bool m_held = false; ///< True from a press that the overlay used until its release.
    QPointF m_grip;      ///< The offset from the pointer to the centre that it drags.
    std::optional<Stroke> m_stroke, m_lastStroke;
};

} // namespace lloyd
