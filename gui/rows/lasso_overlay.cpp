#include "gui/rows/lasso_overlay.h"

#include "gui/rows/row_table.h"
#include "gui/views/scatter_view.h"

#include <QMouseEvent>

namespace lloyd {
namespace {

/// A press and a release that are at most this many pixels apart are a click.
constexpr double tremble = 3;

} // namespace

LassoOverlay::LassoOverlay(ScatterView& view, RowSelector& selector)
    : QWidget(&view), m_view(&view), m_selector(&selector) {
    setCursor(Qt::CrossCursor);
    setMouseTracking(true); // The view gets the moves that are ignored here, and so still shows the row under them.
    setShape(Shape::None);
    lower();
    view.installEventFilter(this);
}

void LassoOverlay::setShape(Shape shape) {
    m_shape = shape;
    m_path.clear();
    setAttribute(Qt::WA_TransparentForMouseEvents, shape == Shape::None);
    update();
}

void LassoOverlay::mark(std::optional<std::size_t> row) {
    m_marked = row;
    update();
}

QPointF LassoOverlay::positionOf(const QMouseEvent& event) const {
    return event.position() - m_view->viewportRect().topLeft();
}

bool LassoOverlay::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) resize(m_view->size());
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonRelease) return false;
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    if (mouse.button() != Qt::RightButton) return false;
    if (event->type() == QEvent::MouseButtonPress)
        m_rightPress = positionOf(mouse);
    else if ((positionOf(mouse) - m_rightPress).manhattanLength() <= tremble)
        Q_EMIT menuWanted(positionOf(mouse));
    return false;
}

void LassoOverlay::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return event->ignore();
    m_view->setFocus();
    m_path = {positionOf(*event)};
}

void LassoOverlay::mouseMoveEvent(QMouseEvent* event) {
    if (m_path.isEmpty()) return event->ignore();
    m_path << positionOf(*event);
    update();
}

void LassoOverlay::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || m_path.isEmpty()) return event->ignore();
    m_path << positionOf(*event);
    const QRectF bounds = m_path.boundingRect();
    if (bounds.width() + bounds.height() <= tremble)
        Q_EMIT m_view->clicked(m_path.last());
    else
        m_selector->selectWithin(outline(), m_view->space(), m_view->viewport(), combineFor(event->modifiers()));
    m_path.clear();
    update();
}

void LassoOverlay::mouseDoubleClickEvent(QMouseEvent* event) {
    event->ignore();
}

QPolygonF LassoOverlay::outline() const {
    return m_shape == Shape::Box ? QPolygonF(QRectF(m_path.first(), m_path.last())) : m_path;
}

std::optional<QPointF> LassoOverlay::markedPosition() const {
    const Subject* subject = m_view->playback().moment().subject();
    const Table* table = subject ? subject->tableFile() : nullptr;
    if (!m_marked || !table || *m_marked >= table->rowMap.inputRows()) return {};
    const std::optional<std::size_t> row = table->rowMap.clusteredRow(*m_marked);
    if (!row) return {};
    const PlotSpace& space = *m_view->space();
    Vec3 place;
    space.placeRows(space.embedding ? *space.embedding->coordinates : *subject->dataset(), *row, {&place, 1});
    return m_view->viewport().projection.map(place);
}

void LassoOverlay::paintEvent(QPaintEvent*) {
    const std::optional<QPointF> marked = markedPosition();
    if (!marked && m_path.isEmpty()) return;
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.setClipRect(m_view->viewportRect());
    painter.translate(m_view->viewportRect().topLeft());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(theme.paper, 4), QPen(theme.ink, 1.6)}) {
        if (!marked) break;
        painter.setPen(pen);
        painter.drawEllipse(*marked, 8, 8);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
            painter.drawLine(*marked + 8 * way, *marked + 15 * way);
    }
    if (m_path.isEmpty()) return;
    painter.setPen(QPen(QColor(selectionColor), 1.5));
    painter.setBrush(withOpacity(QColor(selectionColor), 0.1));
    painter.drawPolygon(outline(), Qt::WindingFill);
}

} // namespace lloyd
