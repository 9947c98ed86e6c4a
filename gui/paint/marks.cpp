#include "gui/paint/marks.h"

#include <QPaintEngine>

namespace lloyd {

void paintLayer(QPainter& painter, const Layer& layer, const ScreenProjection& projection) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (layer.viewport.projection != projection)
        painter.setTransform(layer.viewport.projection.transformTo(projection), true);
    if (layer.discs && painter.paintEngine()->type() == QPaintEngine::SVG) {
        painter.setPen(Qt::NoPen);
        const double ratio = layer.viewport.pixelRatio;
        for (const Disc& disc : *layer.discs) {
            painter.setBrush(withOpacity(disc.color, Disc::opacity));
            painter.drawEllipse(disc.center / ratio, disc.radius / ratio, disc.radius / ratio);
        }
    } else {
        painter.drawImage(0, 0, layer.image);
    }
    painter.restore();
}

void paintText(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text) {
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), static_cast<int>(alignment) | Qt::TextDontClip | Qt::TextSingleLine,
                     text);
}

void paintBadge(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text,
                const Theme& theme) {
    painter.setFont(theme.smallFont);
    const QRectF words =
        QFontMetricsF(theme.smallFont).boundingRect(area.adjusted(16, 11, -16, -11), static_cast<int>(alignment), text);
    painter.setPen(theme.grid);
    painter.setBrush(withOpacity(theme.paper, 0.88));
    painter.drawRoundedRect(words.adjusted(-8, -3, 8, 3), 4, 4);
    painter.setPen(theme.ink);
    paintText(painter, words.center(), Qt::AlignCenter, text);
}

QBrush checkerboard(const Theme& theme) {
    constexpr int side = 8;
    QImage tile(2 * side, 2 * side, QImage::Format_RGB32);
    tile.fill(theme.paper);
    QPainter painter(&tile);
    for (const int corner : {0, side}) painter.fillRect(corner, corner, side, side, withOpacity(theme.ink, 0.14));
    painter.end();
    return tile;
}

} // namespace lloyd
