#include "gui/views/image_view.h"

#include "app/images/animation.h"
#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "app/quantize/merging.h"
#include "compute/image/color_point.h"
#include "gui/paint/figure_ratio.h"
#include "gui/paint/image_scene.h"
#include "gui/views/image_colors.h"

#include <QMouseEvent>

#include <algorithm>

namespace lloyd {

ImageView::ImageView(const Playback& playback, const DisplayModel& display)
    : Canvas(playback, display),
      m_original(playback.engine(), [this] { update(); }),
      m_quantized(playback.engine(), [this] { update(); }) {
    setMouseTracking(true);
}

void ImageView::showActualPixels() {
    zoom(1 / (viewport().projection.scale * devicePixelRatioF()));
}

void ImageView::moveDivider(double distance) {
    m_divider = std::clamp(m_divider + distance, 0.0, 1.0);
    update();
}

void ImageView::showAnimationFrame(std::size_t frame) {
    m_animationFrame = frame;
    update();
}

Camera ImageView::adopt(const std::shared_ptr<const Subject>& source) {
    m_original.setSubject(source);
    m_quantized.setSubject(source);
    const QSizeF size = source->image() ? source->image()->size() : QSize();
    return {Box{{}, {size.width(), size.height(), 0}}, Camera::Kind::Image};
}

void ImageView::paint(QPainter& painter, const Theme& theme) {
    const Subject& source = *moment().subject();
    if (!source.image()) return;
    ImageScene scene{viewport(), source.image()->size(), m_divider * width(), layerOf(m_original),
                     layerOf(m_quantized)};
    scene.showsZoom = !isInFigure(*this);
    m_original.request({.viewport = scene.viewport, .animationFrame = m_animationFrame});
    const std::optional<std::size_t> selected = selectedAt(moment(), display());
    if (const Frame* frame = moment().frame()) {
        std::vector<Argb> colors = shownColorsAt(moment(), display());
        const std::vector<int> targets = mergeTargetsAt(moment(), display());
        for (std::size_t i = 0; i < colors.size(); ++i)
            if (selected && std::cmp_not_equal(targets[i], *selected)) colors[i] = 0;
        m_quantized.request({scene.viewport, nextLabelling(*frame), colors, m_animationFrame});
    }
    const auto* picture = m_quantized.picture();
    m_colorsPainted = picture ? picture->request.labelling.nearestOf->count() : 0;
    if (picture && moment().frame() && picture->request.labelling.nearestOf == moment().frame()->shown)
        m_colorsPainted =
            static_cast<int>(withoutMerged(entriesAt(moment()), mergeTargetsAt(moment(), display())).size());
    if (picture)
        scene.quantizedCaption = selected ? "Pixels of " + hexOf(srgbPaletteAt(moment(), display())[*selected])
                                          : formatCount(m_colorsPainted, display().labelMap ? "label" : "colour");
    paintImageScene(painter, scene, theme);
}

PixelLabelling ImageView::nextLabelling(const Frame& frame) const {
    constexpr std::size_t mostFinishedAtOnce = 2'000'000;
    const FinishSettings& finishing = display().finishing;
    const LoadedImage& source = *moment().subject()->image();
    const bool slow = source.animation || ((finishing.dither != Dither::None || finishing.despeckle > 0) &&
                                           source.pixels().size() > mostFinishedAtOnce);
    PixelLabelling labelling = PixelLabelling::of(frame, finishing);
    const auto* picture = m_quantized.picture();
    if (slow && !(picture && picture->request.labelling.nearestOf == labelling.nearestOf)) labelling.finishing.reset();
    return labelling;
}

void ImageView::pick(QPointF position) {
    const LoadedImage* source = moment().subject() ? moment().subject()->image() : nullptr;
    const Vec3 point = viewport().projection.unmap(position);
    const QPoint pixel(static_cast<int>(std::floor(point[0])), static_cast<int>(std::floor(point[1])));
    if (!source || !QRect(QPoint(), source->size()).contains(pixel)) return;
    Q_EMIT picked(visibleColor(source->animation ? source->animation->colors(m_animationFrame, pixel.y())[pixel.x()]
                                                 : source->image.pixel(pixel)));
}

bool ImageView::onDivider(QPointF position) const {
    return std::abs(position.x() - m_divider * width()) <= 13;
}

void ImageView::mousePressEvent(QMouseEvent* event) {
    if (display().picking && event->button() == Qt::LeftButton) pick(event->position());
    m_dividerHeld = event->button() == Qt::LeftButton && onDivider(event->position());
    Canvas::mousePressEvent(event);
}

void ImageView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        const Qt::CursorShape plain = onDivider(event->position()) ? Qt::SplitHCursor : Qt::OpenHandCursor;
        setCursor(display().picking ? Qt::CrossCursor : plain);
    } else if (m_dividerHeld) {
        m_divider = std::clamp(event->position().x() / width(), 0.0, 1.0);
        update();
    } else {
        Canvas::mouseMoveEvent(event);
    }
}

} // namespace lloyd
