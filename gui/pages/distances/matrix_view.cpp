#include "gui/pages/distances/matrix_view.h"

#include "app/explore/neighbor_finder.h"
#include "gui/paint/cluster_colors.h"

#include <QMouseEvent>

#include <algorithm>

namespace lloyd {

MatrixView::MatrixView(const Playback& playback, const DisplayModel& display, NeighborFinder& finder)
    : Canvas(playback, display), m_finder(&finder), m_renderer(playback.engine(), [this] { update(); }) {
    setAccessibleName("Distance matrix");
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    connect(&finder, &NeighborFinder::changed, this, qOverload<>(&QWidget::update));
    connect(this, &Canvas::clicked, this, [this](QPointF position) {
        const std::optional<MatrixScene> shown = scene();
        const std::optional<QPoint> cell = shown ? shown->cellAt(position) : std::nullopt;
        m_finder->select(cell ? std::optional(part()->down.rows[cell->y()]) : std::nullopt);
    });
}

void MatrixView::zoomToCells() {
    const double readable = QFontMetricsF(Theme(palette(), font()).smallFont).horizontalAdvance("000,000") + 10;
    zoom(readable / viewport().projection.scale);
    if (!part() || part()->markedPlaces.empty()) return;
    const double place = static_cast<double>(part()->markedPlaces.front()) + 0.5;
    nudge(QRectF(QPointF(), viewport().size).center() - viewport().projection.map({place, place, 0}));
}

Camera MatrixView::adopt(const std::shared_ptr<const Subject>& source) {
    m_renderer.setSubject(source);
    const auto side = static_cast<double>(source->info.rows);
    const Camera whole(Box{{}, {side, side, 0}}, Camera::Kind::Cells);
    refit(whole); // The matrix is refitted even after a brush stroke, which changes its size.
    return whole;
}

QMargins MatrixView::margins() const {
    if (!moment().subject()) return {};
    const QMargins least = matrixMargins(*moment().subject(), Theme(palette(), font()));
    const QSize room = contentsRect().marginsRemoved(least).size();
    const int spare = std::max(0, room.width() - room.height());
    return least + QMargins(spare / 2, 0, spare - spare / 2, std::max(0, room.height() - room.width()));
}

std::optional<MatrixScene> MatrixView::scene() const {
    if (!part()) return {};
    const auto& [request, drawing] = *m_renderer.picture();
    return MatrixScene{*moment().subject(), viewport(), request, drawing, m_pointer, display().annotations.styles};
}

void MatrixView::paint(QPainter& painter, const Theme& theme) {
    const Subject& source = *moment().subject();
    MatrixArtist::Request request{.viewport = viewport(), .metric = m_finder->metric(), .marked = m_finder->found()};
    if (const Frame* frame = moment().frame(); frame && frame->labelledBy) {
        request.labelledBy = frame->labelledBy;
        request.palette = frameColors(*moment().run, *frame, display().labelMap, display().annotations.styles);
    }
    m_renderer.request(request);
    if (const std::optional<MatrixScene> shown = scene()) {
        paintMatrixScene(painter, *shown, theme);
        setAccessibleDescription(shown->reading().isEmpty() ? shown->method() : shown->reading());
    } else if (source.empty() || m_renderer.busy()) {
        painter.setPen(theme.mutedInk);
        paintText(painter, QRectF(QPointF(), viewport().size).center(), Qt::AlignCenter,
                  source.empty() ? "There are no points yet." : "Measuring distances…");
    }
}

void MatrixView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position() - viewportRect().topLeft();
    update();
    Canvas::mouseMoveEvent(event);
}

void MatrixView::leaveEvent(QEvent*) {
    m_pointer.reset();
    update();
}

} // namespace lloyd
