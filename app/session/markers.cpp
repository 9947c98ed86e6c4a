#include "app/session/markers.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// `share` of 256 parts `top`, and the rest `bottom`; two channels at a time.
Argb mix(Argb top, Argb bottom, unsigned share) {
    constexpr Argb mask = 0x00ff00ff;
    const auto pair = [&](int shift) {
        return (top >> shift & mask) * share + (bottom >> shift & mask) * (256 - share);
    };
    return (pair(0) >> 8 & mask) | (pair(8) & ~mask);
}

void paintDisc(Argb* pixels, QSize size, const Marker& marker, float radius) {
    constexpr float opacity = 0.88F * 256;
    const auto x = static_cast<float>(marker.center.x()), y = static_cast<float>(marker.center.y());
    const int right = std::min(size.width() - 1, static_cast<int>(x + radius));
    const int bottom = std::min(size.height() - 1, static_cast<int>(y + radius));
    for (int row = std::max(0, static_cast<int>(y - radius)); row <= bottom; ++row) {
        Argb* line = pixels + static_cast<std::ptrdiff_t>(row) * size.width();
        for (int column = std::max(0, static_cast<int>(x - radius)); column <= right; ++column) {
            const float dx = column + 0.5F - x, dy = row + 0.5F - y;
            const float coverage = std::clamp(radius + 0.5F - std::sqrt(dx * dx + dy * dy), 0.0F, 1.0F);
            line[column] = mix(marker.color | 0xff000000, line[column], static_cast<unsigned>(coverage * opacity));
        }
    }
}

} // namespace

double markerRadius(std::size_t count) {
    return std::clamp(3.3 * std::pow(600.0 / static_cast<double>(count), 0.25), 0.9, 5.0);
}

QImage paintMarkers(std::span<const Marker> markers, double radius, Argb ring, QSize size, Pacer& pacer) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(0);
    auto* pixels = reinterpret_cast<Argb*>(image.bits());
    const QRectF reach = QRectF(image.rect()).adjusted(-radius, -radius, radius, radius);
    for (std::size_t i = 0; i < markers.size(); ++i) {
        if (i % 32768 == 0) pacer.poll();
        if (reach.contains(markers[i].center)) paintDisc(pixels, size, markers[i], static_cast<float>(radius));
    }
    const auto inner = static_cast<float>(radius * 1.15), outer = inner + std::min(inner * 0.55F, 2.5F);
    for (const Marker& marker : markers) {
        if (!marker.ringed || !reach.contains(marker.center)) continue;
        paintDisc(pixels, size, {.center = marker.center, .color = ring}, outer);
        for (int coat = 0; coat < 2; ++coat) paintDisc(pixels, size, marker, inner);
    }
    return image;
}

} // namespace lloyd
