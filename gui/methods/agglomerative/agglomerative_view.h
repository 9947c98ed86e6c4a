#pragma once

#include "gui/paint/method_view.h"

namespace lloyd {

/// Agglomerative clustering on the screen: a caption for each merge, colours for cuts of any size, and the dendrogram.
class AgglomerativeView : public MethodView {
public:
    QString caption(const Moment& moment) const override;
    QString position(const Moment& moment) const override;
    Formula formula(const Moment& moment) const override;
    bool colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                     PointsArtist::Request& request) const override;
    QWidget* makeChart(Document& document) const override;
};

} // namespace lloyd
