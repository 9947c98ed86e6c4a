#include "gui/paint/image_scene.h"

#include <cmath>

namespace lloyd {
namespace {

void paintDivider(QPainter& painter, double x, const QRectF& extent) {
    const QColor shadow(0, 0, 0, 110);
    painter.fillRect(QRectF(x - 2, extent.top(), 4, extent.height()), withOpacity(shadow, 0.25));
    painter.fillRect(QRectF(x - 1, extent.top(), 2, extent.height()), Qt::white);
    const QPointF center(x, extent.center().y());
    painter.setPen(shadow);
    painter.setBrush(Qt::white);
    painter.drawEllipse(center, 13, 13);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(Qt::darkGray).darker());
    for (const double side : {-1, 1})
        painter.drawPolygon(QPolygonF{{3 * side, -4.5}, {8.5 * side, 0}, {3 * side, 4.5}}.translated(center));
}

} // namespace

void paintImageScene(QPainter& painter, const ImageScene& scene, const Theme& theme) {
    const ScreenProjection& projection = scene.viewport.projection;
    const QRectF bounds(QPointF(), scene.viewport.size);
    const QRectF shown = QRectF(projection.map({}), QSizeF(scene.imageSize) * projection.scale) & bounds;
    const double divider = std::round(scene.divider);
    const QRectF left(0, 0, divider, bounds.height()), right(divider, 0, bounds.width() - divider, bounds.height());

    if (!scene.original.image.isNull() && scene.original.viewport == scene.viewport)
        painter.fillRect(shown.adjusted(1, 1, -1, -1), checkerboard(theme));
    const auto paintSide = [&](const QRectF& side, const Layer& layer, Qt::Alignment edge, const QString& caption) {
        painter.save();
        painter.setClipRect(side.toRect());
        paintLayer(painter, layer, projection);
        painter.setRenderHint(QPainter::Antialiasing);
        if (!caption.isEmpty()) paintBadge(painter, bounds, edge | Qt::AlignTop, caption, theme);
        painter.restore();
    };
    paintSide(left, scene.original, Qt::AlignLeft, "Original");
    if (scene.quantized.image.isNull())
        paintSide(right, scene.original, Qt::AlignRight, {});
    else
        paintSide(right, scene.quantized, Qt::AlignRight, scene.quantizedCaption);

    painter.setRenderHint(QPainter::Antialiasing);
    paintDivider(painter, divider, shown.isEmpty() ? bounds : shown);
    if (!scene.showsZoom) return;
    const double percent = 100 * projection.scale * scene.viewport.pixelRatio;
    paintBadge(painter, bounds, Qt::AlignRight | Qt::AlignBottom,
               QString::number(percent, 'f', percent < 10 ? 1 : 0) + '%', theme);
}

} // namespace lloyd
