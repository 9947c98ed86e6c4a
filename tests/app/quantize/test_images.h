#pragma once

#include <QImage>

#include <functional>
#include <set>

namespace lloyd::test {

inline QImage painted(int width, int height, const std::function<QRgb(int x, int y)>& colorAt) {
    QImage image(width, height, QImage::Format_ARGB32);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) image.setPixel(x, y, colorAt(x, y));
    return image;
}

inline QRgb grey(int level) {
    return qRgb(level, level, level);
}

/// Thousands of distinct colours that change smoothly.
inline QImage colorRamps(int width = 96, int height = 64) {
    return painted(width, height, [=](int x, int y) {
        return qRgb(255 * x / width, 255 * y / height, 255 * (x + 2 * y) / (width + 2 * height));
    });
}

/// White, and fading to clear over its outer 12 pixels.
inline QImage softDisc() {
    return painted(64, 64, [](int x, int y) {
        return qRgba(255, 255, 255, qBound(0, qRound(255 * (28 - std::hypot(x - 32, y - 32)) / 12), 255));
    });
}

inline std::set<QRgb> colorSet(const QImage& image) {
    std::set<QRgb> colors;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) colors.insert(image.pixel(x, y));
    return colors;
}

} // namespace lloyd::test
