#include "compute/image/colors.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <atomic>

namespace lloyd {

std::vector<Argb> colorsOf(std::span<const float> centroids, const PointsInfo& info) {
    std::vector<Argb> colors(centroids.size() / info.columns);
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i] = colorAt(&centroids[i * info.columns], static_cast<int>(info.columns), info.space);
    return colors;
}

std::vector<float> pointsOf(std::span<const Argb> colors, const PointsInfo& info) {
    std::vector<float> points;
    for (const Argb color : colors) {
        ColorPoint point = pointOf(color, info.space);
        if (info.columns == 3 && kindOf(color) != AlphaKind::Opaque) point.at[0] -= alphaGap;
        points.insert(points.end(), point.at, point.at + info.columns);
    }
    return points;
}

std::vector<std::string> channelNames(const PointsInfo& info) {
    std::vector<std::string> names{"L", "a", "b", "alpha"};
    if (info.space == ColorSpace::Srgb) names = {"red", "green", "blue", "alpha"};
    names.resize(info.columns);
    return names;
}

double psnr(Pixels original, const Labels& labels, std::span<const Argb> palette, Pacer& pacer) {
    // Errors are in steps of 1 / 255 of a level, so that premultiplied values are integers.
    constexpr std::size_t grain = 1 << 15;
    std::vector<std::uint64_t> errors(divideUp(original.size(), grain));
    std::atomic<std::size_t> alphaSamples = 0;
    parallelFor(original.size(), grain, pacer, [&, view = labels.view()](std::size_t begin, std::size_t end) {
        std::uint64_t error = 0;
        std::size_t notOpaque = 0;
        for (std::size_t i = begin; i < end; ++i) {
            const Argb a = original[i], b = palette[view[i]];
            const auto add = [&](std::int64_t first, std::int64_t second) {
                error += (first - second) * (first - second);
            };
            for (int channel = 0; channel < 3; ++channel)
                add(channelOf(a, channel) * alphaOf(a), channelOf(b, channel) * alphaOf(b));
            add(255 * alphaOf(a), 255 * alphaOf(b));
            notOpaque += alphaOf(a) != 255 ? 1 : 0;
        }
        errors[begin / grain] = error;
        alphaSamples += notOpaque;
    });
    double total = 0;
    for (const std::uint64_t error : errors) total += static_cast<double>(error);
    const auto samples = static_cast<double>(3 * original.size() + alphaSamples);
    return total == 0 ? INFINITY : 10 * std::log10(std::pow(255.0, 4) * samples / total);
}

} // namespace lloyd
