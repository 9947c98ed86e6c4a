#pragma once

#include <QImage>
#include <QSet>

namespace lloyd::test {

inline QSet<QRgb> colorsIn(const QImage& image) {
    QSet<QRgb> colors;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) colors << image.pixel(x, y);
    return colors;
}

inline QImage flatImage(QSize size, QColor color) {
    QImage image(size, QImage::Format_ARGB32);
    image.fill(color);
    return image;
}

} // namespace lloyd::test
