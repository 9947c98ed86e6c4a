#include "app/quantize/downscale.h"

#include "app/images/frames.h"
#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <algorithm>

namespace lloyd {
namespace {

/// A line is divided into `from` source cells and `to` target cells. Calls `visit(index, overlap)` for each source cell
/// that overlaps target cell `cell`. The overlaps add up to `from`.
void forEachOverlap(std::uint64_t cell, std::uint64_t from, std::uint64_t to, const auto& visit) {
    const std::uint64_t begin = cell * from, end = begin + from;
    for (std::uint64_t index = begin / to; index * to < end; ++index)
        visit(index, std::min(end, (index + 1) * to) - std::max(begin, index * to));
}

struct AreaSum {
    std::uint64_t alpha = 0;
    std::uint64_t channels[3] = {};

    void add(Argb pixel, std::uint64_t area) {
        const std::uint64_t weight = area * alphaOf(pixel);
        alpha += weight;
        for (int channel = 0; channel < 3; ++channel) channels[channel] += weight * channelOf(pixel, channel);
    }

    Argb mean(std::uint64_t area) const {
        auto color = static_cast<Argb>((alpha + area / 2) / area);
        if (alpha == 0 || color == 0) return 0;
        for (const std::uint64_t sum : channels) color = color << 8 | static_cast<Argb>((sum + alpha / 2) / alpha);
        return color;
    }
};

} // namespace

QSize fittedSize(QSize size, QSize box) {
    if (box.isEmpty()) return size;
    const double scale = std::min({1.0, 1.0 * box.width() / size.width(), 1.0 * box.height() / size.height()});
    return (size * scale).expandedTo({1, 1});
}

LoadedImage downscaled(const LoadedImage& source, QSize box, Pacer& pacer) {
    const QSize from = source.size(), to = fittedSize(from, box);
    if (to == from) return source;
    if (source.animation)
        return withEachFrame(source, pacer, [&](const LoadedImage& still) { return downscaled(still, box, pacer); });
    QImage image(to, source.image.format());
    if (image.isNull()) throw std::bad_alloc();
    const Pixels pixels = source.pixels();
    auto* out = reinterpret_cast<Argb*>(image.bits());
    parallelFor(to.height(), 1, pacer, [&](std::size_t y, std::size_t) {
        for (int x = 0; x < to.width(); ++x) {
            AreaSum sum;
            forEachOverlap(y, from.height(), to.height(), [&](std::uint64_t row, std::uint64_t height) {
                forEachOverlap(x, from.width(), to.width(), [&](std::uint64_t column, std::uint64_t width) {
                    sum.add(pixels[row * from.width() + column], width * height);
                });
            });
            out[y * to.width() + x] = sum.mean(pixels.size());
        }
    });
    LoadedImage result = source;
    result.image = image;
    result.losses |= Loss::Downscaling;
    if (result.resolution && result.resolution->perMetre) {
        result.resolution->x *= 1.0 * to.width() / from.width();
        result.resolution->y *= 1.0 * to.height() / from.height();
    }
    return result;
}

} // namespace lloyd
