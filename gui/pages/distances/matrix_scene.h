#pragma once

#include "app/render/matrix_picture.h"
#include "app/runs/annotations.h"
#include "gui/paint/marks.h"

namespace lloyd {

/// A heat map, and all that is painted on and around it.
struct MatrixScene {
    const Subject& subject;
    Viewport viewport;
    const MatrixArtist::Request& request; ///< The request that made `drawing`, perhaps for another viewport.
    const MatrixDrawing& drawing;
    std::optional<QPointF> pointer = {};
    ClusterStyles styles = {};

    /// Returns the indices in the drawing's part of the cell at `position`: x across and y down.
    std::optional<QPoint> cellAt(QPointF position) const;

    /// "point 12 to point 7: 1.25 units" for the cell under the pointer, or nothing.
    QString reading() const;

    /// How the picture was made, and in what order its rows are.
    QString method() const;
};

/// The room that `paintMatrixScene` needs around the viewport.
QMargins matrixMargins(const Subject& subject, const Theme& theme);

/// The painter's origin is the viewport's top left corner.
void paintMatrixScene(QPainter& painter, const MatrixScene& scene, const Theme& theme);

} // namespace lloyd
