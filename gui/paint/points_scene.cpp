#include "gui/paint/points_scene.h"

#include "gui/paint/axes.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/voronoi.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

// What is painted for each centroid gets plainer as there are more, both to stay legible and to stay quick.
constexpr std::size_t mostNumbered = 32;
constexpr std::size_t mostDetailed = 256;
constexpr std::size_t mostTrailSegments = 1200;
constexpr std::size_t mostTrailValues = 1'000'000;

/// The centroids of the moment on the screen.
struct Pins {
    std::vector<QPointF> positions;
    std::vector<double> nearness;
    std::vector<Argb> colors;
    std::vector<int> ids;
};

Pins pinsOf(const PointsScene& scene, const Theme& theme) {
    const Frame* frame = scene.moment.frame();
    if (!frame) return {};
    const Subject& subject = *scene.moment.subject();
    Pins pins{{}, {}, frameColors(subject, *frame, scene.display.labelMap), frame->shown->ids};
    if (scene.grouped) std::ranges::fill(pins.colors, theme.paper.rgb());
    for (const Vec3& point : scene.centroids) {
        pins.positions.push_back(scene.viewport.projection.map(point));
        pins.nearness.push_back(scene.viewport.projection.nearness(point));
    }
    return pins;
}

void paintCells(QPainter& painter, const Pins& pins, const QRectF& bounds, const QTransform& metric,
                const Theme& theme) {
    const std::vector<QPolygonF> cells = voronoiCells(pins.positions, bounds, metric);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        painter.setBrush(withOpacity(pins.colors[i], 0.09));
        painter.drawConvexPolygon(cells[i]);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withOpacity(theme.ink, 0.16), 0));
    painter.setBrush(Qt::NoBrush);
    for (const QPolygonF& cell : cells) painter.drawConvexPolygon(cell);
}

/// Where each pin has been, from where it is now backwards. Steps too short to see are left out.
std::vector<QPolygonF> trailsOf(const PointsScene& scene, const Pins& pins) {
    const Moment& moment = scene.moment;
    const PointsInfo& info = moment.subject()->info;
    std::vector<QPolygonF> trails;
    trails.reserve(pins.positions.size());
    for (const QPointF position : pins.positions) trails.push_back({position});

    std::vector<bool> begun(trails.size()); // An id that comes back belongs to another centroid.
    std::size_t segments = 0, valuesRead = 0;
    const Centroids* later = nullptr;
    const int newest = moment.glide < 1 ? std::min(moment.index, moment.from) : moment.index;
    for (int index = newest; index >= 0 && segments < mostTrailSegments && valuesRead < mostTrailValues; --index) {
        const Frame& frame = *moment.frame(index - moment.index);
        const Centroids& centroids = *frame.shown;
        if (isHollow(frame)) break;
        if (std::exchange(later, &centroids) == &centroids) continue;
        const std::vector<Vec3> places = scene.axes.places(centroids, info);
        valuesRead += places.size() * scene.axes.axes.size() * scene.axes.axes.front().weights.size();
        for (std::size_t i = 0; i < trails.size(); ++i) {
            const bool inPlace = i < centroids.ids.size() && centroids.ids[i] == pins.ids[i];
            const std::size_t row = inPlace ? i : std::ranges::find(centroids.ids, pins.ids[i]) - centroids.ids.begin();
            if (row == centroids.ids.size()) begun[i] = true;
            if (begun[i]) continue;
            const QPointF position = scene.viewport.projection.map(places[row]);
            if ((position - trails[i].last()).manhattanLength() < 3) continue;
            trails[i] << position;
            ++segments;
        }
    }
    return trails;
}

void paintTrails(QPainter& painter, const std::vector<QPolygonF>& trails, const Theme& theme) {
    const QColor color = withOpacity(theme.ink, 0.7);
    const bool detailed = trails.size() <= mostNumbered;
    painter.setPen(QPen(color, detailed ? 1.3 : 0, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    for (const QPolygonF& trail : trails) painter.drawPolyline(trail);
    if (!detailed) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    for (const QPolygonF& trail : trails)
        for (qsizetype i = 1; i < trail.size(); ++i)
            if (i + 1 == trail.size() || (trail[i] - trail[i - 1]).manhattanLength() > 9)
                painter.drawEllipse(trail[i], 2, 2);
}

void paintPins(QPainter& painter, const Pins& pins, QSize room, const Theme& theme) {
    const std::size_t count = pins.ids.size();
    if (count > mostDetailed) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        for (const QPointF position : pins.positions)
            painter.fillRect(QRectF(position - QPointF(1, 1), QSizeF(2, 2)), theme.ink);
        return;
    }
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(pins.nearness[i], i); });
    QFont font = theme.smallFont;
    font.setBold(true);
    painter.setFont(font);
    const bool numbered = count <= std::min<std::size_t>(mostNumbered, std::min(room.width(), room.height()) / 24);
    const double radius = numbered ? QFontMetricsF(font).height() * (count > 10 ? 0.68 : 0.6) : 3.5;
    for (const std::size_t i : order) {
        painter.setPen(Qt::NoPen);
        const auto disc = [&](const QColor& color, double size) {
            painter.setBrush(color);
            painter.drawEllipse(pins.positions[i], size, size);
        };
        if (numbered) disc(theme.paper, radius + 3);
        disc(theme.ink, radius + 1.4);
        disc(pins.colors[i], radius);
        painter.setPen(inkOn(pins.colors[i]));
        if (numbered) paintText(painter, pins.positions[i], Qt::AlignCenter, QString::number(i));
    }
}

/// Rings the centroids that have just come, and crosses out those that have just gone.
void paintComingsAndGoings(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) {
    const Frame* before = scene.moment.frame(-1);
    if (!before) return;
    const auto has = [](const std::vector<int>& ids, int id) { return std::ranges::find(ids, id) != ids.end(); };
    const double radius = pins.ids.size() <= mostNumbered ? QFontMetricsF(theme.smallFont).height() + 2 : 8;
    painter.setPen(QPen(theme.ink, 2, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(Qt::NoBrush);
    for (std::size_t i = 0; i < pins.ids.size(); ++i)
        if (!has(before->shown->ids, pins.ids[i])) painter.drawEllipse(pins.positions[i], radius, radius);
    if (scene.moment.frame()->kind != FrameKind::Remove) return;
    const std::vector<Vec3> places = scene.axes.places(*before->shown, scene.moment.subject()->info);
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
    const QString title = compact ? "Chance: low to high" : "Chance of being picked next";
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

/// Distance in the data's plane, as `voronoiCells` takes it. Axes that are stretched make it differ from the screen's.
QTransform metricOf(const PointsScene& scene) {
    if (!scene.axes.stretched || scene.axes.axes.size() < 2) return {};
    const auto [x, y] = scene.axes.onScreen(scene.viewport, 2);
    const auto dot = [](const PictureAxis& a, const PictureAxis& b) {
        return a.weights[0] * b.weights[0] + a.weights[1] * b.weights[1];
    };
    const double size = dot(x, x) + dot(y, y);
    return {dot(y, y) / size, -dot(x, y) / size, -dot(x, y) / size, dot(x, x) / size, 0, 0};
}

} // namespace

std::vector<Argb> chanceRamp(const Theme& theme) {
    // The greater the chance, the farther from the paper in lightness, so that it reads without its hues.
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

void paintPointsScene(QPainter& painter, const PointsScene& scene, const Theme& theme) {
    const Subject& subject = *scene.moment.subject();
    const bool flat = scene.axes.axes.size() <= 2;
    const QRectF bounds(QPointF(), scene.viewport.size);
    const Pins pins = pinsOf(scene, theme);
    const bool detailed = !pins.ids.empty() && pins.ids.size() <= mostDetailed;

    painter.save();
    painter.setClipRect(bounds.toRect());
    painter.setRenderHint(QPainter::Antialiasing);
    if (!flat) paintBoxAxes(painter, scene.viewport.projection, scene.axes, theme);
    // With more columns than are shown, the nearest centroid on the screen need not be the nearest.
    if (subject.info.columns <= 2 && detailed && scene.display.cells)
        paintCells(painter, pins, bounds, metricOf(scene), theme);
    paintLayer(painter, scene.points, scene.viewport.projection);
    if (detailed && scene.display.trails) paintTrails(painter, trailsOf(scene, pins), theme);
    paintPins(painter, pins, scene.viewport.size, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    if (detailed) paintComingsAndGoings(painter, scene, pins, theme);
    const bool trueBlobs = scene.display.trueComponents && std::holds_alternative<BlobRecipe>(subject.recipe);
    if (scene.moment.picking() && !trueBlobs && !scene.grouped) paintChanceLegend(painter, bounds, theme);
    if (subject.info.columns > 3 && !subject.image() && !subject.tableFile())
        paintBadge(painter, bounds, Qt::AlignLeft | Qt::AlignTop,
                   QString("The first 3 of %1 dimensions").arg(subject.info.columns), theme);
    painter.restore();
    if (flat) paintPlaneAxes(painter, scene.viewport, scene.axes, theme);
}

} // namespace lloyd
