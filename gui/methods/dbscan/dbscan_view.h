#pragma once

#include "gui/paint/method_view.h"

namespace lloyd {

namespace dbscan {
class DensityClusters;
}

/// DBSCAN on the screen: core, border and noise points in their own shades, the neighbourhood of the pointer, and the
/// k-distance curve.
class DbscanView : public MethodView {
public:
    QString caption(const Moment& moment) const override;
    bool colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                     PointsArtist::Request& request) const override;
    void paintOver(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const override;
    void paintAtPointer(QPainter& painter, QPointF pointer, const Moment& moment, const PlotSpace& space,
                        const Viewport& viewport, const Theme& theme) const override;
    bool followsPointer() const override { return true; }
    QWidget* makeChart(Document& document) const override;
};

/// The state of a frame of DBSCAN.
const dbscan::DensityClusters& clustersOf(const Frame& frame);

/// Returns a text such as "ε = 120 m".
QString radiusText(const Subject& subject, double eps);

} // namespace lloyd
