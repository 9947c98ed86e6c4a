#include "app/render/markers.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// Blends `share`/256 of `top` with the rest of `bottom`, two channels at a time.
Argb mix(Argb top, Argb bottom, unsigned share) {
    constexpr Argb mask = 0x00ff00ff;
    const auto pair = [&](int shift) {
        return (top >> shift & mask) * share + (bottom >> shift & mask) * (256 - share);
    };
    return (pair(0) >> 8 & mask) | (pair(8) & ~mask);
}

void paintDisc(Argb* pixels, QSize size, const Disc& disc) {
    constexpr float opacity = Disc::opacity * 256;
    const float radius = disc.radius;
    const auto x = static_cast<float>(disc.center.x()), y = static_cast<float>(disc.center.y());
    const int right = std::min(size.width() - 1, static_cast<int>(x + radius));
    const int bottom = std::min(size.height() - 1, static_cast<int>(y + radius));
    for (int row = std::max(0, static_cast<int>(y - radius)); row <= bottom; ++row) {
        Argb* line = pixels + static_cast<std::ptrdiff_t>(row) * size.width();
        for (int column = std::max(0, static_cast<int>(x - radius)); column <= right; ++column) {
            const float dx = column + 0.5F - x, dy = row + 0.5F - y;
            const float coverage = std::clamp(radius + 0.5F - std::sqrt(dx * dx + dy * dy), 0.0F, 1.0F);
            line[column] = mix(disc.color | 0xff000000, line[column], static_cast<unsigned>(coverage * opacity));
        }
    }
}

/// Returns the discs of the markers that reach into `bounds`.
std::vector<Disc> discsOf(std::span<const Marker> markers, float radius, Argb ring, const QRectF& bounds) {
    const QRectF reach = bounds.adjusted(-radius, -radius, radius, radius);
    std::vector<Disc> discs;
    discs.reserve(markers.size());
    for (const Marker& marker : markers)
        if (reach.contains(marker.center)) discs.push_back({marker.center, radius, marker.color});
    const float inner = radius * 1.15F, outer = inner + std::min(inner * 0.55F, 2.5F);
    for (const Marker& marker : markers) {
        if (!marker.ringed || !reach.contains(marker.center)) continue;
        discs.push_back({marker.center, outer, ring});
        for (int coat = 0; coat < 2; ++coat) discs.push_back({marker.center, inner, marker.color});
    }
    return discs;
}

} // namespace

double markerRadius(std::size_t count) {
    return std::clamp(3.3 * std::pow(600.0 / static_cast<double>(count), 0.25), 0.9, 5.0);
}

Drawing paintMarkers(std::span<const Marker> markers, double radius, Argb ring, QSize size, Pacer& pacer) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(0);
    auto* pixels = reinterpret_cast<Argb*>(image.bits());
    std::vector<Disc> discs = discsOf(markers, static_cast<float>(radius), ring, image.rect());
    for (std::size_t i = 0; i < discs.size(); ++i) {
        if (i % 32768 == 0) pacer.poll();
        paintDisc(pixels, size, discs[i]);
    }
    if (markers.size() > mostMarkersAsShapes) return {image};
    return {image, std::make_shared<const std::vector<Disc>>(std::move(discs))};
}

} // namespace lloyd
