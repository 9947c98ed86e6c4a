#pragma once

#include "gui/paint/method_view.h"

namespace lloyd {

namespace hdbscan {
class TreeClusters;
}

/// HDBSCAN on the screen: the spanning tree's edges as they are added, points shaded by their strength, and the
/// condensed tree under the plot.
class HdbscanView : public MethodView {
public:
    QString caption(const Moment& moment) const override;
    bool colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                     PointsArtist::Request& request) const override;
    void paintUnder(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const override;
    QWidget* makeChart(Document& document) const override;
};

/// The clusters of the frame on show, or null if there is none or it is of another method.
const hdbscan::TreeClusters* treeClustersAt(const Moment& moment);

} // namespace lloyd
