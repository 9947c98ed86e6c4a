#pragma once

#include "gui/pages/distances/matrix_scene.h"
#include "gui/views/canvas.h"

namespace lloyd {

class NeighborFinder;

/// The distance matrix as a heat map, in the order of the frame's clusters. A click selects a cell's row. Its
/// accessible description says how the picture was made, or what the cell under the pointer holds.
class MatrixView : public Canvas {
    Q_OBJECT
public:
    MatrixView(const Playback& playback, const DisplayModel& display, NeighborFinder& finder);

    /// Zooms in until the cells can be read, at the selected row's diagonal cell or else at the view's middle.
    void zoomToCells();

    /// The cells behind the latest picture. Null until the subject has been drawn.
    const MatrixPart* part() const { return m_renderer.picture() ? m_renderer.picture()->drawing.part.get() : nullptr; }

private:
    Camera adopt(const std::shared_ptr<const Subject>& source) override;
    void paint(QPainter& painter, const Theme& theme) override;
    QMargins margins() const override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    std::optional<MatrixScene> scene() const;

    NeighborFinder* m_finder;
    Renderer<MatrixArtist> m_renderer;
    std::optional<QPointF> m_pointer; ///< In the viewport.
};

} // namespace lloyd
