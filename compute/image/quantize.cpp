#include "compute/image/quantize.h"

#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"
#include "compute/kmeans/frame_making.h"
#include "compute/kmeans/repair.h"

#include <algorithm>
#include <atomic>

namespace lloyd {
namespace {

bool hasClearPixels(const PointsInfo& info) {
    return info.columns == 4 && info.userLow[3] < 0;
}

bool hasOpaquePixels(const PointsInfo& info) {
    return info.columns == 3 || info.userHigh[3] > 255;
}

std::vector<float> pointsOf(std::span<const Argb> colors, const PointsInfo& info) {
    std::vector<float> points;
    for (const Argb color : colors)
        for (std::size_t j = 0; j < info.columns; ++j) points.push_back(colorCoordinate(color, static_cast<int>(j)));
    return points;
}

/// Rounds the centroids to a palette. An entry that no pixel then prefers takes a colour of the image, as an empty
/// cluster would, until all are in use.
void roundToPalette(const Points& colors, int locked, Quantization& result, Pacer& pacer, const FrameSink& frames) {
    const PointsInfo& info = colors.info();
    Stopwatch watch(pacer);
    std::vector<Argb> palette = colorsOf(result.clustering.centroids->values, info);
    // However few the opaque pixels are, they stay opaque.
    if (hasOpaquePixels(info)) *std::ranges::max_element(palette, {}, alphaOf) |= 0xff000000;

    auto entries =
        std::make_shared<const Centroids>(Centroids{pointsOf(palette, info), result.clustering.centroids->ids});
    result.assignment = colors.makeAssignment(entries->count());
    ClusterSums sums = result.assignment->iterate(entries->values, {}, pacer).front().sums;
    while (sums.anyEmpty(locked)) {
        const std::vector<int> repaired =
            repairEmptyClusters(colors, *result.assignment, entries->values, locked, sums, pacer);
        if (repaired.empty()) {
            entries = withoutEmpty(*entries, sums, locked);
            result.assignment = colors.makeAssignment(entries->count());
        } else {
            const std::vector<Argb> taken = colorsOf(sums.means(entries->values, locked), info);
            for (const int entry : repaired) palette[entry] = taken[entry];
            entries = std::make_shared<const Centroids>(Centroids{pointsOf(palette, info), entries->ids});
        }
        sums = result.assignment->iterate(entries->values, {}, pacer).front().sums;
    }

    result.palette = colorsOf(entries->values, info);
    result.pixelCounts = sizesOf(sums, info);
    const double milliseconds = watch.lap();
    result.clustering.timings.iterations += milliseconds;
    if (frames)
        frames(measured({.kind = FrameKind::Round,
                         .iteration = result.clustering.iterations,
                         .shown = entries,
                         .labelledBy = entries,
                         .milliseconds = milliseconds},
                        sums, info));
}

} // namespace

Quantization quantize(const Points& colors, const Options& options, Pacer& pacer, const FrameSink& frames) {
    const PointsInfo& info = colors.info();
    Plan plan{options};
    // Clear has an entry of its own, which nothing can pull towards a visible colour.
    if (hasClearPixels(info) && plan.k > 1 && plan.start.empty()) plan.locked = {0, 0, 0, -alphaGap};

    Quantization result;
    result.clustering = cluster(colors, plan, pacer, frames);
    roundToPalette(colors, plan.locked.empty() ? 0 : 1, result, pacer, frames);
    result.clustering.notes.clear();
    if (info.rows < static_cast<std::size_t>(plan.k))
        result.clustering.notes.push_back("The image has only " + counted(info.rows, "colour") +
                                          ", so the palette has no more than that.");
    return result;
}

std::vector<Argb> colorsOf(std::span<const float> centroids, const PointsInfo& info) {
    std::vector<Argb> colors(centroids.size() / info.columns);
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i] = colorAt(&centroids[i * info.columns], static_cast<int>(info.columns));
    return colors;
}

double psnr(Pixels original, const Labels& labels, std::span<const Argb> palette, Pacer& pacer) {
    // Errors are in steps of 1 / 255 of a level, so that premultiplied values are integers.
    constexpr std::size_t grain = 1 << 15;
    std::vector<std::uint64_t> errors(divideUp(original.size(), grain));
    std::atomic<bool> anyAlpha = false;
    parallelFor(original.size(), grain, pacer, [&, view = labels.view()](std::size_t begin, std::size_t end) {
        std::uint64_t error = 0;
        Argb common = ~Argb{0};
        for (std::size_t i = begin; i < end; ++i) {
            const Argb a = original[i], b = palette[view[i]];
            const auto add = [&](std::int64_t first, std::int64_t second) {
                error += (first - second) * (first - second);
            };
            for (int channel = 0; channel < 3; ++channel)
                add(channelOf(a, channel) * alphaOf(a), channelOf(b, channel) * alphaOf(b));
            add(255 * alphaOf(a), 255 * alphaOf(b));
            common &= a;
        }
        errors[begin / grain] = error;
        if (alphaOf(common) != 255) anyAlpha = true;
    });
    double total = 0;
    for (const std::uint64_t error : errors) total += static_cast<double>(error);
    const double samples = static_cast<double>(original.size()) * (anyAlpha ? 4 : 3);
    return total == 0 ? INFINITY : 10 * std::log10(std::pow(255.0, 4) * samples / total);
}

} // namespace lloyd
