#include "app/render/markers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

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

/// Paints discs of one radius. Their coverage is worked out once for each eighth of a pixel that they may be offset by.
class Stamp {
public:
    explicit Stamp(float radius) : m_reach(radius + 0.5F), m_side(static_cast<int>(std::ceil(2 * m_reach))) {}

    void paint(Argb* pixels, QSize size, const Disc& disc) {
        // The first pixel whose centre the disc reaches, and the disc's offset from there.
        const auto place = [this](double center) {
            const auto eighths = static_cast<int>(std::floor((center - m_reach + 0.5) * steps));
            return std::pair(eighths >> stepBits, eighths & (steps - 1));
        };
        const auto [left, stepX] = place(disc.center.x());
        const auto [top, stepY] = place(disc.center.y());
        std::vector<std::uint8_t>& shares = m_shares[stepY * steps + stepX];
        if (shares.empty()) shares = sharesAt(stepX, stepY);
        const int side = m_side, first = std::max(0, -left), end = std::min(side, size.width() - left);
        const Argb color = disc.color | 0xff000000;
        for (int row = std::max(0, -top); row < std::min(side, size.height() - top); ++row) {
            Argb* line = pixels + static_cast<std::ptrdiff_t>(top + row) * size.width();
            const std::uint8_t* own = &shares[static_cast<std::size_t>(row) * side];
            for (int column = first; column < end; ++column)
                line[left + column] = mix(color, line[left + column], own[column]);
        }
    }

private:
    static constexpr int stepBits = 3, steps = 1 << stepBits;

    std::vector<std::uint8_t> sharesAt(int stepX, int stepY) const {
        const auto offset = [this](int pixel, int step) { return pixel + 1 - m_reach - (step + 0.5F) / steps; };
        std::vector<std::uint8_t> shares;
        for (int row = 0; row < m_side; ++row)
            for (int column = 0; column < m_side; ++column) {
                const float coverage = m_reach - std::hypot(offset(column, stepX), offset(row, stepY));
                shares.push_back(static_cast<std::uint8_t>(std::clamp(coverage, 0.0F, 1.0F) * Disc::opacity * 256));
            }
        return shares;
    }

    float m_reach;
    int m_side;
    std::array<std::vector<std::uint8_t>, std::size_t{steps} * steps> m_shares;
};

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
    std::map<float, Stamp> stamps;
    for (std::size_t i = 0; i < discs.size(); ++i) {
        if (i % 32768 == 0) pacer.poll();
        stamps.try_emplace(discs[i].radius, discs[i].radius).first->second.paint(pixels, size, discs[i]);
    }
    if (markers.size() > mostMarkersAsShapes) return {image};
    return {image, std::make_shared<const std::vector<Disc>>(std::move(discs))};
}

} // namespace lloyd
