#pragma once

#include <QColor>
#include <QImage>
#include <QPainterPath>
#include <QRegion>
#include <QTransform>

#include <functional>
#include <variant>
#include <vector>

namespace lloyd {

/// One thing that a `QPainter` drew.
struct Mark {
    struct Ellipse {
        QRectF bounds;
    };
    /// A run of text in one font. It has the colour of `fill`.
    struct Text {
        QString text;
        QPointF origin; ///< The left end of the baseline.
        double width = 0;
        QString family;
        int pixelSize = 0;
        bool bold = false, italic = false;
    };
    struct Bitmap {
        QImage image;
        QRect part; ///< The pixels that show. They are stretched over `area`.
        QRectF area;
    };

    std::variant<QPainterPath, Ellipse, Text, Bitmap> shape;
    QTransform transform = {};
    QRegion clip = {}; ///< In the picture's coordinates, so `transform` does not apply to it.
    double opacity = 1;
    bool antialiased = true;
    QColor fill = {}, stroke = {}; ///< Each is invalid where there is none.
    double strokeWidth = 1;
    QList<double> dashes = {}; ///< In multiples of `strokeWidth`.
    Qt::PenCapStyle cap = Qt::FlatCap;
};

/// A painting as plain values. The GUI thread records one quickly, and the worker turns it into any format.
struct VectorPicture {
    QSizeF size;
    std::vector<Mark> marks = {}; ///< The bottom one is first.
};

/// Records what `paint` draws, without whatever its clip hides. Text is laid out at `dotsPerInch`. The painter's engine
/// has the type `QPaintEngine::SVG`, by which painting code can tell that shapes are preferred to pixels.
VectorPicture recordPainting(QSizeF size, int dotsPerInch, const std::function<void(QPainter&)>& paint);

/// Returns a path in SVG's notation, rounded to a hundredth of a pixel.
QString pathData(const QPainterPath& path);
QString pathData(const QRegion& region);

/// Returns SVG's name for a mark's cap.
const char* capName(const Mark& mark);

} // namespace lloyd
