#pragma once

#include "gui/paint/method_view.h"
#include "gui/paint/outlined.h"

namespace lloyd {

/// A Gaussian mixture on the screen: a caption for each half-step, an ellipse or ellipsoid for each component, and
/// points whose colours are blended by their shares.
class MixtureView : public MethodView, public Outlined {
public:
    QString caption(const Moment& moment) const override;
    QString position(const Moment& moment) const override;
    Formula formula(const Moment& moment) const override;
    bool colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                     PointsArtist::Request& request) const override;
    void paintOver(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const override;
    std::vector<QPolygonF> outlines(const Moment& moment, const PlotSpace& space,
                                    const ScreenProjection& projection) const override;
};

} // namespace lloyd
