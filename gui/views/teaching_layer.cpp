#include "gui/views/teaching_layer.h"

#include "app/io/number_text.h"
#include "app/runs/center_name.h"
#include "gui/views/distance_words.h"

#include <QWidget>

#include <algorithm>

namespace lloyd {
namespace {

constexpr int distanceDigits = 3;

void paintSpokes(QPainter& painter, const std::vector<Spoke>& spokes, const PointsScene& scene, const Pins& pins,
                 const Theme& theme) {
    std::map<int, QList<QLineF>> byCluster;
    for (const auto& [place, cluster] : spokes)
        byCluster[cluster].emplaceBack(scene.viewport.projection.map(place), pins.positions[cluster]);
    for (const auto& [cluster, lines] : byCluster) {
        // A line lies on points of its own colour, so it is shifted towards the ink.
        const QColor color = scene.grouped ? theme.mutedInk : blend(pins.colors[cluster], theme.ink, 0.45F);
        painter.setPen(QPen(withOpacity(color, 0.5), 1));
        painter.drawLines(lines);
    }
}

void paintDistanceLines(QPainter& painter, const PointDistances& distances, QPointF point, const Pins& pins,
                        const Theme& theme) {
    painter.setPen(QPen(withOpacity(theme.ink, 0.6), 1));
    for (const auto& each : std::span(distances.nearest).subspan(1))
        painter.drawLine(point, pins.positions[each.cluster]);
    for (const QPen& pen : {QPen(theme.paper, 5), QPen(QColor(selectionColor), 3)}) {
        painter.setPen(pen);
        painter.drawLine(point, pins.positions[distances.nearest.front().cluster]);
    }
}

/// Returns a place for a plate on `line`, or failing that beside its end, where it covers nothing that is `taken`.
std::optional<QRectF> plateOn(const QLineF& line, QSizeF size, const QRectF& bounds, const std::vector<QRectF>& taken) {
    QPolygonF places;
    for (const double share : {0.6, 0.5, 0.7, 0.4, 0.8, 0.3, 0.88, 0.2, 0.1}) places << line.pointAt(share);
    const QPointF reach(size.width() / 2 + 0.8 * size.height(), 1.3 * size.height());
    for (const QPointF side : {QPointF(0, -1), QPointF(0, 1), QPointF(1, 0), QPointF(-1, 0)})
        places << line.p2() + QPointF(side.x() * reach.x(), side.y() * reach.y());
    for (const QPointF place : places) {
        const QRectF plate(place - QPointF(size.width(), size.height()) / 2, size);
        if (bounds.contains(plate) &&
            std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(plate); }))
            return plate;
    }
    return std::nullopt;
}

/// Writes each distance on its line, the nearest first, where there is room.
void paintDistances(QPainter& painter, const PointDistances& distances, const PointsScene& scene, const Theme& theme) {
    const ScreenProjection& projection = scene.viewport.projection;
    const QPointF point = projection.map(distances.place);
    QFont font = theme.smallFont;
    font.setBold(true);
    const QFontMetricsF metrics(font);
    const auto around = [](QPointF center, double radius) {
        return QRectF(center - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    };
    std::vector<QRectF> taken{around(point, 7)};
    for (const auto& each : distances.nearest)
        taken.push_back(around(projection.map(scene.centers[each.cluster]), 0.7 * metrics.height()));
    painter.setFont(font);
    for (const auto& [cluster, distance] : distances.nearest) {
        const bool nearest = cluster == distances.nearest.front().cluster;
        const QString text =
            formatNumber(distance, distanceDigits) + (scene.moment.subject()->hasUnitRows() ? "°" : "");
        const auto plate = plateOn({point, projection.map(scene.centers[cluster])},
                                   {metrics.horizontalAdvance(text) + 8, metrics.height() + 2},
                                   {QPointF(), scene.viewport.size}, taken);
        if (!plate) continue;
        taken.push_back(*plate);
        painter.setPen(nearest ? theme.paper : theme.rule);
        painter.setBrush(nearest ? QColor(selectionColor) : theme.paper);
        painter.drawRoundedRect(*plate, 4, 4);
        painter.setPen(nearest ? Qt::white : theme.ink);
        paintText(painter, plate->center(), Qt::AlignCenter, text);
    }
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(theme.paper, 5), QPen(QColor(selectionColor), 3)}) {
        painter.setPen(pen);
        painter.drawEllipse(point, 6, 6);
    }
}

} // namespace

TeachingLayer::TeachingLayer(Engine& engine, QWidget& view)
    : QObject(&view), m_spokes(engine, [&view] { view.update(); }), m_distances(engine, [&view] { view.update(); }) {}

void TeachingLayer::setSubject(const std::shared_ptr<const Subject>& subject) {
    m_spokes.setSubject(subject);
    m_distances.setSubject(subject);
    m_showsSpokes = m_showsDistances = false;
}

void TeachingLayer::prepare(const PointsScene& scene, const std::shared_ptr<const PlotSpace>& space) {
    m_showsSpokes = m_showsDistances = false;
    if (scene.centers.empty()) return;
    const Frame& frame = *scene.moment.frame();
    if (scene.display.spokes && frame.labelledBy) {
        m_spokes.request({space, frame.labelledBy});
        const auto* found = m_spokes.picture();
        m_showsSpokes = found && found->request.space == space && found->request.labelledBy->ids == frame.shown->ids;
    }
    if (scene.display.pointDistances) {
        const Neighborhood* marked = scene.display.neighborhood.get();
        const std::size_t row = marked ? marked->members.front().row : 0;
        m_distances.request({space, frame.shown, frame.labelledBy, row < scene.moment.subject()->info.rows ? row : 0});
        const auto* found = m_distances.picture();
        m_showsDistances = found && found->request.space == space && found->request.shown->ids == frame.shown->ids;
    }
}

const std::vector<Spoke>* TeachingLayer::spokes() const {
    return m_showsSpokes ? &m_spokes.picture()->drawing : nullptr;
}

const PointDistances* TeachingLayer::distances() const {
    return m_showsDistances ? &m_distances.picture()->drawing : nullptr;
}

void TeachingLayer::paintLines(QPainter& painter, const PointsScene& scene, const Pins& pins,
                               const Theme& theme) const {
    if (spokes()) paintSpokes(painter, *spokes(), scene, pins, theme);
    if (distances())
        paintDistanceLines(painter, *distances(), scene.viewport.projection.map(distances()->place), pins, theme);
}

void TeachingLayer::paintTexts(QPainter& painter, const PointsScene& scene, const Theme& theme) const {
    const Subject& subject = *scene.moment.subject();
    QStringList notes;
    QRectF area(QPointF(), scene.viewport.size);
    painter.save();
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    if (distances()) {
        paintDistances(painter, *distances(), scene, theme);
        notes << distancesText(scene.moment);
        if (distances()->nearest.size() < scene.centers.size())
            notes << QString("Distances to the nearest %1 of %2")
                         .arg(formatCount(distances()->nearest.size()), formatCount(scene.centers.size()));
        if (subject.info.columns > scene.space.axes.size()) notes << "Distances are measured in all columns";
    }
    if (spokes() && spokes()->size() < subject.info.rows)
        notes << QString("Lines for %1 of the %2")
                     .arg(formatCount(spokes()->size()),
                          formatCount(subject.info.rows, qPrintable(QString(subject.words.row).toLower())));
    const QFontMetricsF metrics(theme.smallFont);
    for (const QString& note : notes) {
        paintBadge(painter, area, Qt::AlignLeft | Qt::AlignBottom,
                   metrics.elidedText(note, Qt::ElideRight, area.width() - 32), theme);
        area.adjust(0, 0, 0, -metrics.height() - 9);
    }
    painter.restore();
}

QString TeachingLayer::distancesText(const Moment& moment) const {
    const Subject& subject = *moment.subject();
    const PointDistances& found = *distances();
    const auto [nearest, distance] = found.nearest.front();
    return QString("Nearest to %1: %2 %3, at %4%5%6")
        .arg(rowName(subject, m_distances.picture()->request.row, found.color),
             centerName(moment.run->settings.method()).toLower(), QString::number(nearest),
             formatNumber(distance, distanceDigits), subject.hasUnitRows() ? "°" : ' ' + subject.words.unit,
             found.cluster < 0 || found.cluster == nearest ? ""
                                                           : QString(". But it is in cluster %1").arg(found.cluster));
}

} // namespace lloyd
