#include "gui/views/hand_overlay.h"

#include "app/document/editor.h"
#include "gui/methods/registry.h"
#include "gui/paint/outlined.h"
#include "gui/views/scatter_view.h"

#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// How near the pointer must be to a centroid to take it, in pixels.
constexpr double grabReach = 15;

/// Cuts a coordinate to the digits that a pixel can tell apart, which keeps scenes small.
double tidy(double value, double pixelsPerUnit) {
    const double steps = std::pow(10, std::ceil(std::log10(4 * pixelsPerUnit)));
    return std::round(value * steps) / steps;
}

double distanceTo(const QPolygonF& line, QPointF point) {
    double least = INFINITY;
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QPointF side = line[i] - line[i - 1], offset = point - line[i - 1];
        const double squared = QPointF::dotProduct(side, side);
        const double share = squared > 0 ? std::clamp(QPointF::dotProduct(offset, side) / squared, 0.0, 1.0) : 0;
        least = std::min(least, QLineF(share * side, offset).length());
    }
    return least;
}

} // namespace

HandOverlay::HandOverlay(ScatterView& view, Document& document, Editor& editor, const Hand& hand)
    : QWidget(&view), m_view(&view), m_document(&document), m_editor(&editor), m_hand(&hand) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.setMouseTracking(true);
    view.installEventFilter(this);
    connect(&document, &Document::dataReplaced, this, [this] {
        m_selectedId.reset();
        m_keyed = false;
    });
}

bool HandOverlay::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize: resize(m_view->size()); return false;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove: return move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease: return static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton && release();
    case QEvent::Leave:
        m_hovering = false;
        update();
        return false;
    default: return false;
    }
}

bool HandOverlay::press(const QMouseEvent& event) {
    if (m_held) return true;
    if (m_view->space() && m_view->space()->embedding) return false; // Centres have no place to be edited at.
    if (event.button() != Qt::LeftButton || (event.modifiers() & Qt::ShiftModifier)) return false;
    if (!m_view->viewportRect().contains(event.position().toPoint())) return false;
    m_pointer = event.position() - m_view->viewportRect().topLeft();
    m_keyed = false;
    select(m_hand->paints() ? std::nullopt : grabbable());
    if (m_hand->paints()) {
        beginStroke(m_hand->tool);
    } else if (m_hand->tool == Tool::Remove && selected()) {
        use(Tool::Remove);
    } else if (const auto centroid = selected()) {
        m_document->playback().seek(m_document->playback().moment().index); // Holds the centroids still.
        m_grip = positionOf(*centroid) - m_pointer;
    } else if (m_hand->tool == Tool::Add) {
        use(Tool::Add);
    } else {
        return false;
    }
    return m_held = true;
}

bool HandOverlay::move(const QMouseEvent& event) {
    const bool wasKeyed = std::exchange(m_keyed, false);
    m_pointer = event.position() - m_view->viewportRect().topLeft();
    m_hovering = true;
    if (!m_held) {
        const Run* run = m_document->run();
        if (wasKeyed || m_hand->paints() || (run && methodViewOf(*run).followsPointer())) update();
        if (event.buttons() == Qt::NoButton) refresh();
        return false;
    }
    if (m_stroke) {
        extendStroke();
    } else if (const auto centroid = selected()) {
        m_view->hurry();
        m_editor->drag(*centroid, placeAt(*centroid, m_pointer + m_grip));
    }
    return true;
}

bool HandOverlay::release() {
    if (m_stroke) m_editor->paint(*m_stroke);
    if (m_stroke) m_lastStroke = std::exchange(m_stroke, std::nullopt);
    m_editor->drop();
    return std::exchange(m_held, false);
}

void HandOverlay::refresh() {
    const bool onCentroid = !m_hand->paints() && grabbable();
    if (onCentroid)
        m_view->setCursor(m_hand->tool == Tool::Remove ? Qt::PointingHandCursor : Qt::SizeAllCursor);
    else
        m_view->setCursor(m_hand->tool == Tool::Move || m_hand->tool == Tool::Remove ? Qt::OpenHandCursor
                                                                                     : Qt::CrossCursor);
}

void HandOverlay::showKeyPointer() {
    if (const auto centroid = selected())
        m_pointer = positionOf(*centroid);
    else if (!m_keyed && !m_hovering)
        m_pointer = QRectF(QPointF(), m_view->viewport().size).center();
    m_keyed = true;
    update();
}

void HandOverlay::selectNext() {
    if (!m_editor->hasCentroids()) return;
    m_document->playback().pause();
    select((selected().value_or(-1) + 1) % m_document->playback().moment().frame()->shown->count());
    showKeyPointer();
}

void HandOverlay::nudge(QPointF distance) {
    if (m_held) return;
    if (m_hand->tool != Tool::Move) select(std::nullopt);
    showKeyPointer();
    const QSizeF room = m_view->viewport().size;
    m_pointer = {std::clamp(m_pointer.x() + distance.x(), 0.0, room.width()),
                 std::clamp(m_pointer.y() + distance.y(), 0.0, room.height())};
    if (const auto centroid = selected()) {
        m_editor->drag(*centroid, placeAt(*centroid, m_pointer));
        m_editor->drop(true);
    }
}

void HandOverlay::use(Tool tool) {
    if (m_held) return;
    if (m_pointer.isNull()) showKeyPointer();
    switch (tool) {
    case Tool::Move: return select(selected() ? std::nullopt : nearestCentroid(grabReach));
    case Tool::Add:
        if (const auto neighbor = nearestCentroid(INFINITY)) m_editor->add(placeAt(*neighbor, m_pointer));
        break;
    case Tool::Remove:
        if (const auto centroid = selected() ? selected() : nearestCentroid(grabReach)) m_editor->remove(*centroid);
        break;
    case Tool::Brush:
    case Tool::Eraser:
        beginStroke(tool);
        release();
        break;
    }
    select(std::nullopt);
}

QPointF HandOverlay::positionOf(int centroid) const {
    return m_view->viewport().projection.map(m_view->space()->place(m_editor->centroid(centroid)));
}

std::optional<int> HandOverlay::nearestCentroid(double reach) const {
    if (!m_editor->hasCentroids()) return {};
    const std::vector<Vec3> places = m_view->centerPlaces();
    // Beyond this many, centres are dots all over the view, so a drag moves the camera.
    constexpr std::size_t mostToGrab = 256;
    if (m_hand->tool == Tool::Move && places.size() > mostToGrab) return {};
    const ScreenProjection projection = m_view->viewport().projection;
    std::optional<int> nearest;
    for (int index = 0; index < std::ssize(places); ++index) {
        const QPointF position = projection.map(places[index]);
        const double distance = QLineF(position, m_pointer).length();
        if (distance > reach) continue;
        reach = distance;
        nearest = index;
    }
    return nearest;
}

std::optional<int> HandOverlay::grabbable() const {
    std::optional<int> nearest = nearestCentroid(grabReach);
    if (nearest || m_hand->tool == Tool::Add || !m_editor->hasCentroids()) return nearest;
    const Moment& moment = m_document->playback().moment();
    const auto* outlined = dynamic_cast<const Outlined*>(&methodViewOf(*moment.run));
    const std::vector<Vec3> places = m_view->centerPlaces();
    // Beyond this many, outlines are all over the view, and would leave no room to move the camera.
    if (!outlined || places.empty() || places.size() > Pins::few) return {};
    const ScreenProjection projection = m_view->viewport().projection;
    double reach = grabReach / 2;
    for (int index = 0; const QPolygonF& outline : outlined->outlines(moment, *m_view->space(), projection)) {
        if (const double distance = distanceTo(outline, m_pointer - projection.map(places[index])); distance <= reach) {
            reach = distance;
            nearest = index;
        }
        ++index;
    }
    return nearest;
}

std::optional<int> HandOverlay::selected() const {
    if (!m_selectedId || !m_editor->hasCentroids() || m_view->space()->embedding) return {};
    const std::vector<int>& ids = m_document->playback().moment().frame()->shown->ids;
    const auto found = std::ranges::find(ids, *m_selectedId);
    return found == ids.end() ? std::nullopt : std::optional(static_cast<int>(found - ids.begin()));
}

void HandOverlay::select(std::optional<int> centroid) {
    m_selectedId.reset();
    if (centroid) m_selectedId = m_document->playback().moment().frame()->shown->ids[*centroid];
    update();
}

std::vector<double> HandOverlay::placeAt(int centroid, QPointF position) const {
    const ScreenProjection projection = m_view->viewport().projection;
    const Vec3 from = projection.unmap(positionOf(centroid)), to = projection.unmap(position);
    std::vector<double> place = m_editor->centroid(centroid);
    m_view->space()->move(place, {to[0] - from[0], to[1] - from[1], to[2] - from[2]});
    if (const Subject& source = *m_document->run()->subject; source.image())
        for (std::size_t j = 0; j < 3; ++j)
            place[j] = std::clamp(place[j], source.info.userLow[j], source.info.userHigh[j]);
    return place;
}

void HandOverlay::beginStroke(Tool tool) {
    if (!m_editor->canPaint()) return;
    m_document->playback().pause();
    const double scale = m_view->viewport().projection.scale;
    m_stroke = Stroke{tidy(m_hand->brushRadius / scale, scale), tool == Tool::Brush ? m_editor->pointsPerDab() : 0};
    extendStroke();
}

void HandOverlay::extendStroke() {
    if (!m_stroke) return;
    const ScreenProjection projection = m_view->viewport().projection;
    std::vector<Stroke::Place>& dabs = m_stroke->dabs;
    const auto dabAt = [&](QPointF position) {
        const Vec3 place = projection.unmap(position);
        dabs.push_back({tidy(place[0], projection.scale), tidy(place[1], projection.scale)});
    };
    if (dabs.empty()) dabAt(m_pointer);
    // Dabs are evenly spaced, so that a stroke does not depend on how often the mouse reports.
    const double spacing = m_hand->brushRadius / 3;
    const QLineF way(projection.map({dabs.back()[0], dabs.back()[1], 0}), m_pointer);
    for (int i = 1; i * spacing <= way.length(); ++i) dabAt(way.pointAt(i * spacing / way.length()));
    update();
}

void HandOverlay::paintStroke(QPainter& painter, const Stroke& stroke, const Theme& theme) const {
    constexpr int mostPerDab = 40;
    const ScreenProjection projection = m_view->viewport().projection;
    const auto onScreen = [&](const Stroke::Place& place) { return projection.map({place[0], place[1], 0}); };
    QPolygonF points;
    if (stroke.pointsPerDab == 0) {
        for (const Stroke::Place& dab : stroke.dabs) points << onScreen(dab);
        painter.setPen(QPen(withOpacity(theme.paper, 0.85), 2 * stroke.radius * projection.scale, Qt::SolidLine,
                            Qt::RoundCap, Qt::RoundJoin));
        return points.size() > 1 ? painter.drawPolyline(points) : painter.drawPoints(points);
    }
    for (std::size_t first = 0; first < stroke.pointCount(); first += stroke.pointsPerDab)
        for (int i = 0; i < std::min(stroke.pointsPerDab, mostPerDab); ++i) points << onScreen(stroke.point(first + i));
    painter.setPen(QPen(theme.mutedInk, stroke.pointsPerDab > mostPerDab ? 2 : 6, Qt::SolidLine,
                        stroke.pointsPerDab > mostPerDab ? Qt::SquareCap : Qt::RoundCap));
    painter.drawPoints(points);
}

void HandOverlay::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.setClipRect(m_view->viewportRect());
    painter.translate(m_view->viewportRect().topLeft());
    painter.setRenderHint(QPainter::Antialiasing);

    // A finished stroke stands in for its points until the view has them.
    if (m_view->hasPicture() && m_document->run()->subject->recipe == m_document->recipe()) m_lastStroke.reset();
    for (const auto* stroke : {&m_lastStroke, &m_stroke})
        if (*stroke) paintStroke(painter, **stroke, theme);

    if (const Moment& moment = m_document->playback().moment();
        moment.frame() && m_view->space() && !m_hand->paints() && (m_hovering || m_keyed)) {
        painter.save();
        methodViewOf(*moment.run)
            .paintAtPointer(painter, m_pointer, moment, *m_view->space(), m_view->viewport(), theme);
        painter.restore();
    }

    painter.setPen(QPen(theme.ink, 1.3, Qt::DashLine));
    if (m_hand->paints() && (m_hovering || m_keyed))
        painter.drawEllipse(m_pointer, m_hand->brushRadius, m_hand->brushRadius);
    painter.setPen(QPen(theme.accent, 2.5));
    if (const auto centroid = selected(); centroid && m_document->playback().moment().glide >= 1) {
        painter.drawEllipse(positionOf(*centroid), grabReach + 2, grabReach + 2);
    } else if (m_keyed) {
        painter.drawLine(m_pointer - QPointF(9, 0), m_pointer + QPointF(9, 0));
        painter.drawLine(m_pointer - QPointF(0, 9), m_pointer + QPointF(0, 9));
    }
}

} // namespace lloyd
