#include "gui/views/image_view.h"

#include "gui/format.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/image_scene.h"

#include <QMouseEvent>

#include <algorithm>

namespace lloyd {

ImageView::ImageView(Engine& engine, const Playback& playback, const DisplayModel& display)
    : Canvas(playback, display), m_original(engine, [this] { update(); }), m_quantized(engine, [this] { update(); }) {
    setMouseTracking(true);
}

void ImageView::showActualPixels() {
    zoom(1 / (viewport().projection.scale * devicePixelRatioF()));
}

void ImageView::moveDivider(double distance) {
    m_divider = std::clamp(m_divider + distance, 0.0, 1.0);
    update();
}

Camera ImageView::adopt(const std::shared_ptr<const Data>& source) {
    m_original.setData(source);
    m_quantized.setData(source);
    const QSizeF size = source->image() ? source->image()->image.size() : QSize();
    return {Box{{}, {size.width(), size.height(), 0}}, Camera::Kind::Image};
}

void ImageView::paint(QPainter& painter, const Theme& theme) {
    const Data& source = *moment().data();
    if (!source.image()) return;
    ImageScene scene{viewport(), source.image()->image.size(), m_divider * width(), layerOf(m_original),
                     layerOf(m_quantized)};
    m_original.request({scene.viewport});
    if (const Frame* frame = moment().frame())
        m_quantized.request({scene.viewport, pixelCentroids(*frame), frameColors(source, *frame, display().labelMap)});
    if (const auto* picture = m_quantized.picture())
        scene.quantizedCaption =
            formatCount(picture->request.nearestOf->count(), display().labelMap ? "label" : "colour");
    paintImageScene(painter, scene, theme);
}

bool ImageView::onDivider(QPointF position) const {
    return std::abs(position.x() - m_divider * width()) <= 13;
}

void ImageView::mousePressEvent(QMouseEvent* event) {
    m_dividerHeld = event->button() == Qt::LeftButton && onDivider(event->position());
    Canvas::mousePressEvent(event);
}

void ImageView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        setCursor(onDivider(event->position()) ? Qt::SplitHCursor : Qt::OpenHandCursor);
    } else if (m_dividerHeld) {
        m_divider = std::clamp(event->position().x() / width(), 0.0, 1.0);
        update();
    } else {
        Canvas::mouseMoveEvent(event);
    }
}

} // namespace lloyd
