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

Pins pinsOf(const PointsScene& scene) {
    const Frame* frame = scene.moment.frame();
    if (!frame) return {};
    const Data& data = *scene.moment.data();
    Pins pins{{}, {}, frameColors(data, *frame, scene.display.labelMap), frame->shown->ids};
    const std::vector<double> centroids = scene.moment.centroids();
    for (std::size_t i = 0; i < pins.ids.size(); ++i) {
        const Vec3 point = pointAt(centroids, data.info.columns, i);
        pins.positions.push_back(scene.viewport.projection.map(point));
        pins.nearness.push_back(scene.viewport.projection.nearness(point));
    }
    return pins;
}

void paintCells(QPainter& painter, const Pins& pins, const QRectF& bounds, const Theme& theme) {
    const std::vector<QPolygonF> cells = voronoiCells(pins.positions, bounds);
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
    const PointsInfo& info = moment.data()->info;
    std::vector<QPolygonF> trails;
    trails.reserve(pins.positions.size());
    for (const QPointF position : pins.positions) trails.push_back({position});

    std::size_t segments = 0, valuesRead = 0;
    const Centroids* later = nullptr;
    const int newest = moment.glide < 1 ? std::min(moment.index, moment.from) : moment.index;
    for (int index = newest; index >= 0 && segments < mostTrailSegments && valuesRead < mostTrailValues; --index) {
        const Centroids& centroids = *moment.run->frames[index].shown;
        if (std::exchange(later, &centroids) == &centroids) continue;
        const std::vector<double> values = info.toUser(centroids.values);
        valuesRead += values.size();
        for (std::size_t i = 0; i < trails.size(); ++i) {
            const bool inPlace = i < centroids.ids.size() && centroids.ids[i] == pins.ids[i];
            const std::size_t row = inPlace ? i : std::ranges::find(centroids.ids, pins.ids[i]) - centroids.ids.begin();
            if (row == centroids.ids.size()) continue;
            const QPointF position = scene.viewport.projection.map(pointAt(values, info.columns, row));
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
        if (numbered) paintText(painter, pins.positions[i], Qt::AlignCenter, QString::number(pins.ids[i]));
    }
}

} // namespace

void paintPointsScene(QPainter& painter, const PointsScene& scene, const Theme& theme) {
    const Data& data = *scene.moment.data();
    const bool flat = data.info.columns <= 2;
    const QStringList names = data.image() ? QStringList{"red", "green", "blue"} : QStringList{"x", "y", "z"};
    const QRectF bounds(QPointF(), scene.viewport.size);
    const Pins pins = pinsOf(scene);
    const bool detailed = !pins.ids.empty() && pins.ids.size() <= mostDetailed;

    painter.save();
    painter.setClipRect(bounds.toRect());
    painter.setRenderHint(QPainter::Antialiasing);
    if (!flat) paintBoxAxes(painter, scene.viewport.projection, scene.box, names, theme);
    if (flat && detailed && scene.display.cells) paintCells(painter, pins, bounds, theme);
    paintLayer(painter, scene.points, scene.viewport.projection);
    if (detailed && scene.display.trails) paintTrails(painter, trailsOf(scene, pins), theme);
    paintPins(painter, pins, scene.viewport.size, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    if (data.info.columns > 3 && !data.image())
        paintBadge(painter, bounds, Qt::AlignLeft | Qt::AlignTop,
                   QString("The first 3 of %1 dimensions").arg(data.info.columns), theme);
    painter.restore();
    if (flat) paintPlaneAxes(painter, scene.viewport, names, theme);
}

} // namespace lloyd
