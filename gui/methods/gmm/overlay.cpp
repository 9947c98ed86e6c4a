#include "gui/methods/gmm/mixture_view.h"

#include "compute/methods/gmm/mixture.h"
#include "gui/methods/gmm/ellipses.h"
#include "gui/paint/cluster_colors.h"

#include <QPainter>

namespace lloyd {

Formula MixtureView::formula(const Moment&) const {
    using enum Term::Kind;
    return {{"L = "},
            {"", "n", "1", Fraction},
            {"∑", "i=1", "n", Operator},
            {"ln"},
            {"∑", "j=1", "k", Operator},
            {"π", "j"},
            {" N(x", "i"},
            {" | μ", "j"},
            {", Σ", "j"},
            {")"}};
}

bool MixtureView::colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme&,
                              PointsArtist::Request& request) const {
    const std::shared_ptr<const Clusters>& labelledBy = moment.frame()->labelledBy;
    if (!labelledBy) return false;
    const gmm::Mixture& mixture = gmm::mixtureOf(*labelledBy);
    const int levels = mixture.blendLevels(), steps = 2 * levels - 2;
    if (levels == 0) return false;
    request.labelling.clusters = {labelledBy, &mixture.blend()};
    const std::vector<Argb> colors = frameColors(*moment.run, *moment.frame(), true, styles);
    for (const Argb own : colors) {
        for (const Argb other : colors) {
            for (int level = 0; level < levels; ++level) {
                const auto mix = [&](int (*channel)(QRgb)) {
                    return (channel(own) * (steps - level) + channel(other) * level) / steps;
                };
                request.palette.push_back(qRgb(mix(qRed), mix(qGreen), mix(qBlue)));
            }
        }
    }
    return true;
}

std::vector<QPolygonF> MixtureView::outlines(const Moment& moment, const PlotSpace& space,
                                             const ScreenProjection& projection) const {
    std::vector<QPolygonF> all;
    for (PlotCovariance& covariance : plotCovariances(moment, space)) {
        // On a single axis an ellipse would be a line, so it gets a height.
        constexpr double pixelsHigh = 12;
        if (space.axes.size() == 1)
            covariance[1][1] = std::pow(pixelsHigh / projection.scale / projection.stretch[1], 2);
        all.push_back(ellipseOf(covariance, projection));
    }
    return all;
}

void MixtureView::paintOver(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const {
    if (!pins.detailed()) return;
    const ScreenProjection& projection = scene.viewport.projection;
    const bool few = pins.ids.size() <= Pins::few;
    painter.save();
    if (few) {
        // The lines leave the numbered pins free.
        const int radius = qRound(0.68 * QFontMetricsF(theme.smallFont).height()) + 1;
        QRegion free(QRect(QPoint(), scene.viewport.size));
        for (const QPointF pin : pins.positions)
            if (QRectF(QPointF(), scene.viewport.size).contains(pin))
                free -=
                    QRegion(QRect(pin.toPoint() - QPoint(radius, radius), 2 * QSize(radius, radius)), QRegion::Ellipse);
        painter.setClipRegion(free, Qt::IntersectClip);
    }
    const auto stroke = [&](std::size_t index, const QPolygonF& line, const QColor& color, double width) {
        painter.setPen(QPen(color, width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(line.translated(pins.positions[index]));
    };
    // A line lies on points of its own colour, so it is shifted towards the ink and has a rim of paper.
    const auto colorOf = [&](std::size_t index) {
        return scene.grouped ? theme.ink : blend(pins.colors[index], theme.ink, 0.35F);
    };
    if (few && scene.space.axes.size() > 2)
        for (std::size_t index = 0; const PlotCovariance& covariance : plotCovariances(scene.moment, scene.space)) {
            for (std::size_t axis = 0; axis < 3; ++axis)
                stroke(index, ellipseOf(sectionOf(covariance, axis), projection), withOpacity(colorOf(index), 0.7), 0);
            ++index;
        }
    for (std::size_t index = 0; const QPolygonF& outline : outlines(scene.moment, scene.space, projection)) {
        if (few) stroke(index, outline, withOpacity(theme.paper, 0.75), 4);
        stroke(index, outline, colorOf(index), few ? 2 : 0);
        ++index;
    }
    painter.restore();
}

} // namespace lloyd
