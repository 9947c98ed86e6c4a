#include "gui/methods/dbscan/dbscan_view.h"

#include "compute/methods/dbscan/density_clusters.h"
#include "compute/methods/dbscan/scan.h"
#include "compute/methods/dbscan/steps.h"
#include "gui/paint/cluster_colors.h"

#include <QtMath>

namespace lloyd {
namespace {

namespace shade = dbscan::shade;

Argb shadeOf(Argb color, bool core, const Theme& theme) {
    return blend(color, theme.paper, core ? 0 : 0.5F).rgb();
}

Argb waitingColor(const Theme& theme) {
    return blend(theme.ink, theme.paper, 0.2F).rgb();
}

using Key = std::vector<std::pair<Argb, QString>>;

Key keyOf(const Moment& moment, const ClusterStyles& styles, const Theme& theme) {
    const Frame& frame = *moment.frame();
    const int id = frame.shown->ids.empty() ? 0 : std::ranges::min(frame.shown->ids);
    const Argb color = colorOfCluster(moment.run->colors, styles, id);
    if (frame.step == &dbscan::steps::count) return {{waitingColor(theme), "core"}, {clusterColor(-1), "not core"}};
    if (frame.step == &dbscan::steps::grow)
        return {
            {color, "core, in a cluster"}, {waitingColor(theme), "core, not reached"}, {clusterColor(-1), "not core"}};
    return {{color, "core"}, {shadeOf(color, false, theme), "border"}, {clusterColor(-1), "noise"}};
}

void paintKey(QPainter& painter, const Key& key, const QRectF& bounds, const Theme& theme) {
    constexpr double dotRoom = 13, gap = 10;
    const QFontMetricsF metrics(theme.smallFont);
    QRectF plate(0, 0, gap, metrics.height() + 6);
    for (const auto& [color, name] : key) plate.adjust(0, 0, dotRoom + metrics.horizontalAdvance(name) + gap, 0);
    if (2 * plate.width() > bounds.width()) return;
    plate.moveTopRight(bounds.topRight() + QPointF(-24, 8));
    painter.setPen(theme.grid);
    painter.setBrush(withOpacity(theme.paper, 0.88));
    painter.drawRoundedRect(plate, 4, 4);
    painter.setFont(theme.smallFont);
    QPointF place(plate.left() + gap, plate.center().y());
    for (const auto& [color, name] : key) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(color));
        painter.drawEllipse(place + QPointF(4, 0), 4, 4);
        painter.setPen(theme.ink);
        paintText(painter, place + QPointF(dotRoom, 0), Qt::AlignLeft | Qt::AlignVCenter, name);
        place.rx() += dotRoom + metrics.horizontalAdvance(name) + gap;
    }
}

/// The outline on the screen of a ball in the space that is clustered. Its radii are in logical pixels.
struct Outline {
    double major, minor, degrees;
};

Outline outlineOf(double radius, const PlotSpace& space, const Viewport& viewport, std::size_t columns) {
    const auto [x, y] = space.onScreen(viewport, columns);
    const auto dot = [](const PictureAxis& a, const PictureAxis& b) {
        return std::transform_reduce(a.weights.begin(), a.weights.end(), b.weights.begin(), 0.0);
    };
    // The squared radii of a unit ball's outline are the eigenvalues of the matrix of these three products.
    const double xx = dot(x, x), xy = dot(x, y), yy = dot(y, y);
    const double mean = (xx + yy) / 2, spread = std::hypot((xx - yy) / 2, xy), scale = radius / viewport.pixelRatio;
    return {scale * std::sqrt(mean + spread), scale * std::sqrt(std::max(0.0, mean - spread)),
            qRadiansToDegrees(std::atan2(2 * xy, xx - yy) / 2)};
}

} // namespace

bool DbscanView::colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                             PointsArtist::Request& request) const {
    const Frame& frame = *moment.frame();
    if (!frame.labelledBy) return false;
    request.labelling.clusters = clustersOf(frame).shades;
    request.palette.resize(shade::count);
    request.palette[shade::noise] = clusterColor(-1);
    request.palette[shade::waitingCore] = waitingColor(theme);
    for (int id = 0; id < shade::hues; ++id)
        for (const bool core : {true, false})
            request.palette[shade::of(id, core)] = shadeOf(colorOfCluster(moment.run->colors, styles, id), core, theme);
    if (frame.step == &dbscan::steps::grow && clustersOf(frame).growth.partial == 1) { // A seed is ringed.
        request.labelling.before = clustersOf(*moment.frame(-1)).shades;
        request.highlight = theme.accent.rgb();
    }
    return true;
}

void DbscanView::paintOver(QPainter& painter, const PointsScene& scene, const Pins&, const Theme& theme) const {
    const Frame* frame = scene.moment.frame();
    const bool trueBlobs =
        scene.display.trueComponents && std::holds_alternative<BlobRecipe>(scene.moment.subject()->recipe);
    if (frame && frame->labelledBy && !trueBlobs && !scene.grouped)
        paintKey(painter, keyOf(scene.moment, scene.display.annotations.styles, theme),
                 QRectF(QPointF(), scene.viewport.size), theme);
}

void DbscanView::paintAtPointer(QPainter& painter, QPointF pointer, const Moment& moment, const PlotSpace& space,
                                const Viewport& viewport, const Theme& theme) const {
    const Subject& subject = *moment.subject();
    const double eps = clustersOf(*moment.frame()).scan->eps;
    const std::size_t columns = subject.info.columns;
    const auto explain = [&](const QString& words) {
        paintBadge(painter, QRectF(QPointF(), viewport.size), Qt::AlignLeft | Qt::AlignBottom,
                   radiusText(subject, eps) + words, theme);
    };
    if (space.embedding) return explain(" has no size on this map");

    const Outline outline = outlineOf(eps, space, viewport, columns);
    constexpr double smallest = 1, largest = 1e5;
    if (outline.major < smallest) return explain(" is less than a pixel: zoom in to see it");
    painter.save();
    painter.translate(pointer);
    painter.rotate(outline.degrees);
    painter.setPen(QPen(theme.ink, 1.3, columns > 2 ? Qt::DashLine : Qt::SolidLine));
    if (outline.major > 1000) painter.setPen(QPen(theme.ink, 1.3)); // Qt would compute every dash.
    painter.setBrush(withOpacity(theme.accent, 0.12));
    const double major = std::min(outline.major, largest), minor = std::min(outline.minor, largest);
    if (columns == 1)
        painter.drawRect(QRectF(-major, -largest, 2 * major, 2 * largest));
    else
        painter.drawEllipse(QPointF(), major, minor);
    painter.restore();
    explain(columns > 2
                ? QString(" in %1 dimensions: neighbours lie inside the outline, but others may too").arg(columns)
                : "");
}

} // namespace lloyd
