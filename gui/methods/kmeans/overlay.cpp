#include "gui/methods/kmeans/kmeans_view.h"

#include "compute/methods/kmeans/steps.h"
#include "gui/methods/kmeans/voronoi.h"
#include "gui/paint/cluster_labels.h"

#include <QPainter>

namespace lloyd {
namespace {

/// The colours of points while k-means++ picks: from no chance of being next up to the greatest.
std::vector<Argb> chanceRamp(const Theme& theme) {
    // Lightness contrasts more with the background as the chance grows, so the ramp also reads in grey.
    const bool dark = theme.paper.lightness() < 128;
    const auto stops =
        dark ? std::array<Argb, 3>{0x4d5875, 0xe0603a, 0xfff06a} : std::array<Argb, 3>{0xb9c4d6, 0xf08a24, 0x7a0c3c};
    constexpr int steps = 32;
    std::vector<Argb> ramp;
    for (int step = 0; step <= 2 * steps; ++step) {
        const int stop = step > steps ? 1 : 0, share = step - stop * steps;
        const auto mix = [&](int (*channel)(QRgb)) {
            return (channel(stops[stop]) * (steps - share) + channel(stops[stop + 1]) * share) / steps;
        };
        ramp.push_back(qRgb(mix(qRed), mix(qGreen), mix(qBlue)));
    }
    return ramp;
}

void paintCells(QPainter& painter, const Pins& pins, const QRectF& bounds, const QTransform& metric,
                const Theme& theme) {
    const std::vector<QPolygonF> cells = voronoiCells(pins.positions, bounds, metric);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        // Only paper lies under the cells, and Qt fills with an opaque colour several times as fast as it blends.
        painter.setBrush(blend(theme.paper, pins.colors[i], 0.09F));
        painter.drawConvexPolygon(cells[i]);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withOpacity(theme.ink, 0.16), 0));
    painter.setBrush(Qt::NoBrush);
    for (const QPolygonF& cell : cells) painter.drawConvexPolygon(cell);
}

/// Rings the centroids that this step added, and crosses out those that it removed.
void paintComingsAndGoings(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) {
    const Frame* before = scene.moment.frame(-1);
    if (!before) return;
    const auto has = [](const std::vector<int>& ids, int id) { return std::ranges::find(ids, id) != ids.end(); };
    const double radius = pins.ids.size() <= Pins::few ? QFontMetricsF(theme.smallFont).height() + 2 : 8;
    painter.setPen(QPen(theme.ink, 2, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(Qt::NoBrush);
    for (std::size_t i = 0; i < pins.ids.size(); ++i)
        if (!has(before->shown->ids, pins.ids[i])) painter.drawEllipse(pins.positions[i], radius, radius);
    if (scene.moment.frame()->step != &steps::remove) return;
    const std::vector<Vec3> places = scene.space.places(*before->shown, scene.moment.subject()->info);
    for (std::size_t i = 0; i < before->shown->ids.size(); ++i) {
        if (has(pins.ids, before->shown->ids[i])) continue;
        const QPointF position = scene.viewport.projection.map(places[i]);
        for (const QPointF arm : {QPointF(7, 7), QPointF(7, -7)}) painter.drawLine(position - arm, position + arm);
    }
}

void paintChanceLegend(QPainter& painter, const QRectF& bounds, const Theme& theme) {
    const QFontMetricsF metrics(theme.smallFont);
    const double line = metrics.height();
    const bool compact = bounds.width() < 36 * line || bounds.height() < 20 * line;
    const QString title = compact ? "Chance: low to high" : "Chance of being drawn next";
    const double barHeight = (compact ? 0.25 : 0.6) * line;
    QRectF plate(0, 0, metrics.horizontalAdvance(title) + 16, (compact ? 1 : 2) * line + barHeight + 12);
    plate.moveTopRight(bounds.topRight() + QPointF(-24, 8)); // Clear of the axes, the badges and the tools.
    painter.setPen(theme.grid);
    painter.setBrush(withOpacity(theme.paper, compact ? 0.35 : 0.88));
    painter.drawRoundedRect(plate, 4, 4);

    const QRectF bar(plate.left() + 8, plate.top() + line + 7, plate.width() - 16, barHeight);
    const std::vector<Argb> ramp = chanceRamp(theme);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (std::size_t i = 0; i < ramp.size(); ++i)
        gradient.setColorAt(static_cast<double>(i) / static_cast<double>(ramp.size() - 1), ramp[i]);
    painter.fillRect(bar, gradient);
    painter.setFont(theme.smallFont);
    painter.setPen(theme.ink);
    paintText(painter, bar.topLeft() - QPointF(0, 3), Qt::AlignLeft | Qt::AlignBottom, title);
    if (compact) return;
    paintText(painter, bar.bottomLeft(), Qt::AlignLeft | Qt::AlignTop, "none");
    paintText(painter, bar.bottomRight(), Qt::AlignRight | Qt::AlignTop, "greatest");
}

/// Writes its probability beside the latest pick of textbook k-means++.
void paintChance(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) {
    const Frame& frame = *scene.moment.frame();
    const QString chance = frame.step == &steps::seed ? chanceOfLastPick(frame) : QString();
    if (chance.isEmpty()) return;
    ClusterLabels(
        {{.position = pins.positions.back(), .color = pins.colors.back(), .name = "chance " + chance, .pinned = true}},
        scene.viewport.size, theme)
        .paint(painter);
}

/// Returns the metric for `voronoiCells`. Stretched axes make distance in the data differ from that on the screen.
QTransform metricOf(const PointsScene& scene) {
    if (!scene.space.stretched || scene.space.axes.size() < 2) return {};
    const auto [x, y] = scene.space.onScreen(scene.viewport, 2);
    const auto dot = [](const PictureAxis& a, const PictureAxis& b) {
        return a.weights[0] * b.weights[0] + a.weights[1] * b.weights[1];
    };
    const double size = dot(x, x) + dot(y, y);
    return {dot(y, y) / size, -dot(x, y) / size, -dot(x, y) / size, dot(x, x) / size, 0, 0};
}

} // namespace

bool isPicking(const Moment& moment) {
    return moment.frame(1) && moment.frame(1)->step == &steps::seed;
}

Formula KMeansView::formula(const Moment& moment) const {
    const Term sum{"∑", "i=1", "n", Term::Kind::Operator}, point{"x", "i"}, centroid{"μ", "c(i)"};
    if (moment.subject()->hasUnitRows()) return {{"J = 2"}, sum, {"(1 − cos("}, point, {", "}, centroid, {"))"}};
    return {{"J = "}, sum, {"‖"}, point, {" − "}, centroid, {"‖", "", "2"}};
}

bool KMeansView::colorPoints(const Moment& moment, const ClusterStyles&, const Theme& theme,
                             PointsArtist::Request& request) const {
    if (!isPicking(moment) || request.space->embedding) return false;
    request.labelling = {.clusters = moment.frame()->shown, .ramp = true};
    request.palette = chanceRamp(theme);
    return true;
}

void KMeansView::paintUnder(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const {
    // With more columns than are shown, the nearest centroid on the screen need not be the nearest. Nor need
    // it be under the cosine metric, whose centroids are drawn at different lengths.
    const Subject& subject = *scene.moment.subject();
    if (subject.info.columns <= 2 && !subject.hasUnitRows() && pins.detailed() && scene.display.cells)
        paintCells(painter, pins, QRectF(QPointF(), scene.viewport.size), metricOf(scene), theme);
}

void KMeansView::paintOver(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const {
    if (pins.detailed()) {
        paintComingsAndGoings(painter, scene, pins, theme);
        paintChance(painter, scene, pins, theme);
    }
    const bool trueBlobs =
        scene.display.trueComponents && std::holds_alternative<BlobRecipe>(scene.moment.subject()->recipe);
    if (isPicking(scene.moment) && !trueBlobs && !scene.grouped && !scene.space.embedding)
        paintChanceLegend(painter, QRectF(QPointF(), scene.viewport.size), theme);
}

} // namespace lloyd
