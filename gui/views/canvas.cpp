#include "gui/views/canvas.h"

#include "gui/paint/figure_ratio.h"

#include <QElapsedTimer>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace lloyd {

Canvas::Canvas(const Playback& playback, const DisplayModel& display) : m_playback(&playback), m_display(&display) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(160, 160);
    setCursor(Qt::OpenHandCursor);
    m_settling.setSingleShot(true);
    m_settling.setInterval(150);
    connect(&m_settling, &QTimer::timeout, this, &Canvas::rest);
    connect(&display, &DisplayModel::changed, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::momentChanged, this, &Canvas::repaintSoon);
    // Frames in quick succession are motion, whether they are played or scrubbed.
    connect(&playback, &Playback::frameChanged, this, [this, sinceLast = QElapsedTimer()]() mutable {
        if (sinceLast.isValid() && !sinceLast.hasExpired(100) && !isInFigure(*this)) hurry();
        sinceLast.start();
    });
    m_overdue.setSingleShot(true);
    m_overdue.setInterval(30);
    connect(&m_overdue, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::runReplaced, this, [this] {
        const Camera fresh = adopt(moment().run->subject);
        if (fresh != m_fitting && !continues(*moment().subject())) m_camera = fresh;
        m_fitting = fresh;
        m_adopted = moment().subject()->recipe;
    });
}

bool Canvas::continues(const Subject& source) const {
    const BlobRecipe *before = blobsOf(m_adopted), *now = blobsOf(source.recipe);
    const auto painted = [](const DataRecipe& recipe) { return std::holds_alternative<Painting>(recipe); };
    if (before && now ? *before != *now : !painted(m_adopted) || !painted(source.recipe) || before != now) return false;
    const std::vector<Stroke>&old = strokesOf(m_adopted), &strokes = strokesOf(source.recipe);
    const auto [inOld, inNew] = std::ranges::mismatch(old, strokes);
    return (inOld == old.end() || inNew == strokes.end()) && (painted(m_adopted) || painted(source.recipe));
}

Viewport Canvas::viewport() const {
    const QSize size = viewportRect().size();
    return {size, pixelRatioOf(*this), m_camera.projection(size)};
}

QRect Canvas::viewportRect() const {
    const QRect inner = contentsRect().marginsRemoved(margins());
    return {inner.topLeft(), inner.size().expandedTo({0, 0})};
}

void Canvas::rest() {
    m_settling.stop();
    update();
}

void Canvas::zoom(double factor) {
    const QRectF area(QPointF(), viewportRect().size());
    m_camera.zoom(factor, area.center(), area.size());
    cameraMoved();
}

void Canvas::nudge(QPointF distance) {
    m_camera.orbits() ? m_camera.orbit(distance) : m_camera.pan(distance, viewportRect().size());
    cameraMoved();
}

void Canvas::setPose(const CameraPose& pose) {
    m_camera.setPose(pose, viewportRect().size());
    update();
    Q_EMIT cameraChanged();
}

void Canvas::resetCamera() {
    m_camera = m_fitting;
    update();
    Q_EMIT cameraChanged();
}

void Canvas::refit(const Camera& fitting) {
    if (std::exchange(m_fitting, fitting) != fitting) resetCamera();
}

void Canvas::follow(const Canvas& leader) {
    m_camera = leader.m_camera;
    if (leader.moving()) m_settling.start();
    update();
}

void Canvas::paintEvent(QPaintEvent*) {
    m_overdue.stop();
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.fillRect(rect(), theme.paper);
    if (!moment().subject() || viewportRect().isEmpty()) return;
    painter.translate(viewportRect().topLeft());
    paint(painter, theme);
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    m_pointer = event->position();
    m_pressedAt = event->button() == Qt::LeftButton ? std::optional(m_pointer) : std::nullopt;
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_pressedAt, std::nullopt)) Q_EMIT clicked(event->position() - viewportRect().topLeft());
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) return;
    constexpr double tremble = 3;
    if (m_pressedAt && (event->position() - *m_pressedAt).manhattanLength() > tremble) m_pressedAt.reset();
    const QPointF distance = event->position() - std::exchange(m_pointer, event->position());
    if (m_camera.orbits() && event->buttons() == Qt::LeftButton && !(event->modifiers() & Qt::ShiftModifier))
        m_camera.orbit(distance);
    else
        m_camera.pan(distance, viewportRect().size());
    cameraMoved();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    m_pointer = event->position();
    resetCamera();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    m_camera.zoom(std::pow(1.2, notches), event->position() - viewportRect().topLeft(), viewportRect().size());
    cameraMoved();
}

void Canvas::cameraMoved() {
    m_settling.start();
    repaintSoon();
    Q_EMIT cameraChanged();
}

void Canvas::repaintSoon() {
    if (!orderPicture())
        update();
    else if (!m_overdue.isActive())
        m_overdue.start();
}

} // namespace lloyd
