#pragma once

#include "gui/paint/method_view.h"

namespace lloyd {

/// k-means on the screen: a caption for each half-step, Voronoi cells, the chances of k-means++, and marks for the
/// centroids that refinement adds and removes.
class KMeansView : public MethodView {
public:
    QString caption(const Moment& moment) const override;
    QString position(const Moment& moment) const override;
    Formula formula(const Moment& moment) const override;
    bool colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                     PointsArtist::Request& request) const override;
    void paintUnder(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const override;
    void paintOver(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const override;
};

/// Whether k-means++ has more centroids to pick.
bool isPicking(const Moment& moment);

/// For a Pick frame of textbook k-means++, the probability that its last centroid had, such as "0.42%". Otherwise
/// empty.
QString chanceOfLastPick(const Frame& frame);

} // namespace lloyd
