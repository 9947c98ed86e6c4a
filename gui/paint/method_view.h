#pragma once

#include "app/render/points_picture.h"
#include "gui/paint/formula.h"
#include "gui/paint/points_scene.h"

class QWidget;

namespace lloyd {

class Document;

/// What the window shows of a method beyond its labels and centres. This class itself serves any method that has no
/// view of its own in gui/methods/. A view has no state.
class MethodView {
public:
    virtual ~MethodView() = default;

    // `caption` and `position` need a moment that has a frame.

    /// A sentence or two of plain text on what has just happened. By default it is `Frame::caption`.
    virtual QString caption(const Moment& moment) const;

    /// Where playback is, such as "Iteration 3 of 12 · assign".
    virtual QString position(const Moment& moment) const;

    /// The objective's definition, or nothing for a method that has none. The moment need not have a frame.
    virtual Formula formula(const Moment&) const { return {}; }

    /// May colour the points by something other than their clusters, by setting the request's labelling and palette.
    /// Returns whether it did.
    virtual bool colorPoints(const Moment&, const ClusterStyles&, const Theme&, PointsArtist::Request&) const {
        return false;
    }

    /// These paint beneath the points, and above the points and the centres.
    virtual void paintUnder(QPainter&, const PointsScene&, const Pins&, const Theme&) const {}
    virtual void paintOver(QPainter&, const PointsScene&, const Pins&, const Theme&) const {}

    /// Paints at the pointer while it is over the plot, if `followsPointer`.
    virtual void paintAtPointer(QPainter&, QPointF, const Moment&, const PlotSpace&, const Viewport&,
                                const Theme&) const {}
    virtual bool followsPointer() const { return false; }

    /// Makes the chart that stands under the plot, such as a dendrogram, or returns null. It is visible only while the
    /// document shows a run of this method, and steers that through `Document::tune`.
    virtual QWidget* makeChart(Document&) const { return nullptr; }
};

} // namespace lloyd
