#include "gui/paint/points_scene.h"

#include "gui/paint/axes.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/method_view.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

// Trails are cut short at these limits, so that painting stays quick.
constexpr std::size_t mostTrailSegments = 1200;
constexpr std::size_t mostTrailValues = 1'000'000;

Pins pinsOf(const PointsScene& scene, const Theme& theme) {
    const Frame* frame = scene.moment.frame();
    if (!frame || scene.centers.empty()) return {};
    Pins pins{{},
              {},
              frameColors(*scene.moment.run, *frame, scene.display.labelMap, scene.display.annotations.styles),
              frame->shown->ids};
    if (scene.grouped) std::ranges::fill(pins.colors, theme.paper.rgb());
    for (const Vec3& point : scene.centers) {
        pins.positions.push_back(scene.viewport.projection.map(point));
        pins.nearness.push_back(scene.viewport.projection.nearness(point));
    }
    return pins;
}

/// Where each pin has been, from where it is now backwards. Steps too short to see are left out.
std::vector<QPolygonF> trailsOf(const PointsScene& scene, const Pins& pins) {
    const Moment& moment = scene.moment;
    const PointsInfo& info = moment.subject()->info;
    std::vector<QPolygonF> trails;
    trails.reserve(pins.positions.size());
    for (const QPointF position : pins.positions) trails.push_back({position});

    std::vector<bool> begun(trails.size()); // Set at a trail's origin, since ids are reused.
    std::size_t segments = 0, valuesRead = 0;
    const Clusters* later = nullptr;
    const int newest = moment.glide < 1 ? std::min(moment.index, moment.from) : moment.index;
    for (int index = newest; index >= 0 && segments < mostTrailSegments && valuesRead < mostTrailValues; --index) {
        const Frame& frame = *moment.frame(index - moment.index);
        const Clusters& centroids = *frame.shown;
        if (isEvicted(frame)) break;
        if (std::exchange(later, &centroids) == &centroids) continue;
        const std::vector<Vec3> places = scene.space.places(centroids, info);
        valuesRead += places.size() * scene.space.axes.size() * scene.space.axes.front().weights.size();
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
    const bool detailed = trails.size() <= Pins::few;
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
    if (count > Pins::mostDetailed) {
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
    const double numberedRadius = Pins::numberedRadius(count, room, theme);
    const bool numbered = numberedRadius > 0;
    const double radius = numbered ? numberedRadius : 3.5;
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

} // namespace

double Pins::numberedRadius(std::size_t count, QSize room, const Theme& theme) {
    constexpr std::size_t mostNumbered = 100; // Two digits fit in a pin.
    constexpr double mostCover = 0.12;
    const double radius = QFontMetricsF(theme.smallFont).height() * (count > 10 ? 0.68 : 0.6);
    const double cover = static_cast<double>(count) * 4 * radius * radius / room.width() / room.height();
    return count <= mostNumbered && cover <= mostCover ? radius : 0;
}

void paintPointsScene(QPainter& painter, const PointsScene& scene, const MethodView& method, const Theme& theme) {
    const Subject& subject = *scene.moment.subject();
    const bool flat = scene.space.axes.size() <= 2;
    const QRectF bounds(QPointF(), scene.viewport.size);
    const Pins pins = pinsOf(scene, theme);

    painter.save();
    painter.setClipRect(bounds.toRect());
    painter.setRenderHint(QPainter::Antialiasing);
    if (!flat) paintBoxAxes(painter, scene.viewport.projection, scene.space, theme);
    method.paintUnder(painter, scene, pins, theme);
    paintLayer(painter, scene.points, scene.viewport.projection);
    if (scene.underPins) scene.underPins(pins);
    if (pins.detailed() && scene.display.trails) paintTrails(painter, trailsOf(scene, pins), theme);
    paintPins(painter, pins, scene.viewport.size, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    method.paintOver(painter, scene, pins, theme);
    if (subject.info.columns > 3 && blobsOf(subject.recipe) && !scene.space.embedding)
        paintBadge(painter, bounds, Qt::AlignLeft | Qt::AlignTop,
                   QString("The first 3 of %1 dimensions").arg(subject.info.columns), theme);
    painter.restore();
    if (flat) paintPlaneAxes(painter, scene.viewport, scene.space, theme);
}

} // namespace lloyd
