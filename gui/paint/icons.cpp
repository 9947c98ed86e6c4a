#include "gui/paint/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace lloyd {
namespace {

/// Paints a glyph on a grid of 16 by 16.
void paintGlyph(QPainter& painter, Glyph glyph, const QColor& color) {
    if (glyph == Glyph::First || glyph == Glyph::Back || glyph == Glyph::Undo)
        painter.setTransform({-1, 0, 0, 1, 16, 0}, true);
    painter.setPen(QPen(color, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(color);
    switch (glyph) {
    case Glyph::Play: return painter.drawPolygon(QPolygonF{{4.5, 3}, {13, 8}, {4.5, 13}});
    case Glyph::Pause: return painter.drawRects(QList<QRectF>{{4, 3, 2, 10}, {10, 3, 2, 10}});
    case Glyph::Back:
    case Glyph::Forward: return painter.drawPolyline(QPolygonF{{6, 3.5}, {10.5, 8}, {6, 12.5}});
    case Glyph::First:
    case Glyph::Last: return painter.drawLines(QList<QLineF>{{4, 3.5, 8.5, 8}, {8.5, 8, 4, 12.5}, {12, 3.5, 12, 12.5}});
    case Glyph::Close: return painter.drawLines(QList<QLineF>{{4.5, 4.5, 11.5, 11.5}, {4.5, 11.5, 11.5, 4.5}});
    case Glyph::Move: return painter.drawPolygon(QPolygonF{{4.5, 2.5}, {12, 9}, {7.8, 9.6}, {5, 12.8}});
    case Glyph::Add: painter.drawLine(QLineF(8, 5.2, 8, 10.8)); [[fallthrough]];
    case Glyph::Remove:
        painter.drawLine(QLineF(5.2, 8, 10.8, 8));
        painter.setPen(QPen(color, 1.3));
        return painter.drawArc(QRectF(1.5, 1.5, 13, 13), 0, 360 * 16);
    case Glyph::Brush:
        painter.drawLine(QLineF(13.5, 2.5, 8, 8.2));
        return painter.drawPolygon(QPolygonF{{5.2, 9.4}, {6.8, 11}, {5.5, 13}, {2.5, 13.6}, {3.6, 10.8}});
    case Glyph::Eraser:
        painter.drawPolygon(QPolygonF{{10, 2.5}, {13.8, 6.3}, {9.6, 10.4}, {5.8, 6.6}});
        return painter.drawPolyline(QPolygonF{{5.8, 6.6}, {2.2, 10.2}, {5.4, 13.4}, {6.6, 13.4}, {9.6, 10.4}});
    case Glyph::Undo:
    case Glyph::Redo:
        painter.drawArc(QRectF(2.5, 6, 7, 7), 90 * 16, 180 * 16);
        return painter.drawLines(QList<QLineF>{{6, 6, 13, 6}, {13, 6, 10, 3}, {13, 6, 10, 9}, {6, 13, 9, 13}});
    }
}

class GlyphEngine : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 16.0, rect.height() / 16.0);
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        paintGlyph(*painter, m_glyph, QGuiApplication::palette().color(group, QPalette::ButtonText));
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    Glyph m_glyph;
};

} // namespace

QIcon iconOf(Glyph glyph) {
    return QIcon(new GlyphEngine(glyph));
}

} // namespace lloyd
