#include "app/bench/photo.h"

#include "compute/core/parallel.h"

#include <QRandomGenerator>

#include <algorithm>

namespace lloyd::bench {
namespace {

QImage stretched(const QImage& image, QSize size) {
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// Shifts each pixel by up to `brightness` levels in all channels together, and by up to `hue` in each alone.
void addNoise(QImage& image, int brightness, int hue, std::uint64_t seed, Pacer& pacer) {
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const auto count = static_cast<std::size_t>(image.width()) * static_cast<std::size_t>(image.height());
    parallelFor(count, 16'384, pacer, [&](std::size_t begin, std::size_t end) {
        const quint32 key[] = {static_cast<quint32>(seed), static_cast<quint32>(seed >> 32),
                               static_cast<quint32>(count), static_cast<quint32>(begin)};
        QRandomGenerator random(key);
        for (QRgb& pixel : std::span(pixels + begin, pixels + end)) {
            const quint32 bits = random.generate();
            const auto draw = [bits](int byte, int reach) {
                return static_cast<int>(bits >> 8 * byte & 0xff) * (2 * reach + 1) / 256 - reach;
            };
            const auto shifted = [&](int level, int byte) {
                return std::clamp(level + draw(3, brightness) + draw(byte, hue), 0, 255);
            };
            pixel = qRgb(shifted(qRed(pixel), 0), shifted(qGreen(pixel), 1), shifted(qBlue(pixel), 2));
        }
    });
}

/// Noise at ever finer scales, each fainter than the last.
QImage generatedPhoto(QSize size, std::uint64_t seed, Pacer& pacer) {
    QImage image(1, 1, QImage::Format_RGB32);
    image.fill(qRgb(125, 115, 100));
    for (int side = 6, strength = 90; side < 1000; side *= 3, strength /= 2) {
        image = stretched(image, {side, side});
        addNoise(image, strength, strength / 6, seed, pacer);
    }
    image = stretched(image, size);
    addNoise(image, 4, 1, seed, pacer);
    return image;
}

} // namespace

LoadedImage photoOfSize(const std::optional<LoadedImage>& given, QSize size, std::uint64_t seed, Pacer& pacer) {
    return adoptImage(given ? stretched(given->image, size) : generatedPhoto(size, seed, pacer));
}

} // namespace lloyd::bench
