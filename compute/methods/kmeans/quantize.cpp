#include "compute/methods/kmeans/quantize.h"

#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"
#include "compute/methods/kmeans/frame_making.h"
#include "compute/methods/kmeans/repair.h"

#include <algorithm>
#include <atomic>
#include <set>

namespace lloyd {
namespace {

bool hasClearPixels(const PointsInfo& info) {
    return info.columns == 4 && info.userLow[3] < 0;
}

bool hasOpaquePixels(const PointsInfo& info) {
    return info.columns == 3 || std::ldexp(info.userHigh[3], info.units.exponent) > 255;
}

bool hasKind(std::span<const Argb> palette, AlphaKind kind) {
    return std::ranges::find(palette, kind, kindOf) != palette.end();
}

/// Where translucent pixels had to share the opaque entries, they have darkened them. This takes them out of the means.
void leaveOutTranslucent(const Points& colors, int locked, std::vector<Argb>& palette, Pacer& pacer) {
    std::vector<Argb> extended = palette;
    extended.push_back(0x80808080);
    const std::vector<float> entries = pointsOf(extended, colors.info());
    const ClusterSums sums = colors.makeAssignment(static_cast<int>(extended.size()))->assign(entries, pacer);
    const std::vector<Argb> means = colorsOf(sums.means(entries, locked, pacer), colors.info());
    std::copy(means.begin() + locked, means.end() - 1, palette.begin() + locked);
}

std::vector<Argb> roundedCentroids(const Points& colors, std::span<const float> centroids, std::span<const Argb> fixed,
                                   Pacer& pacer) {
    const PointsInfo& info = colors.info();
    std::vector<Argb> palette = colorsOf(centroids, info);
    std::ranges::copy(fixed, palette.begin());
    const std::span movable = std::span(palette).subspan(fixed.size());
    if (info.columns == 3 || movable.empty() || !hasOpaquePixels(info)) return palette;
    if (!hasKind(palette, AlphaKind::Opaque))
        *std::ranges::max_element(movable, {}, alphaOf) |= 0xff000000; // However few they are, they stay opaque.
    else if (!hasKind(palette, AlphaKind::Translucent) && hasClearPixels(info) == hasKind(palette, AlphaKind::Clear))
        leaveOutTranslucent(colors, static_cast<int>(fixed.size()), palette, pacer);
    return palette;
}

/// Rounds the centroids to a palette. An entry that no pixel then prefers takes a colour of the image, as an empty
/// cluster would, until all are in use.
void roundToPalette(const Points& colors, std::span<const Argb> fixed, Quantization& result, Pacer& pacer,
                    const FrameSink& frames, const PaletteTuning& tuning) {
    const PointsInfo& info = colors.info();
    const int locked = static_cast<int>(fixed.size());
    Stopwatch watch(pacer);
    const std::vector<float>& centroids = result.clustering.centroids->values;
    const bool tuned = tuning && result.clustering.centroids->count() > locked;
    std::vector<Argb> palette = roundedCentroids(colors, tuned ? tuning(centroids, locked) : centroids, fixed, pacer);

    auto entries =
        std::make_shared<const Centroids>(Centroids{pointsOf(palette, info), result.clustering.centroids->ids});
    result.assignment = colors.makeAssignment(entries->count());
    ClusterSums sums = result.assignment->assign(entries->values, pacer);
    while (sums.anyEmpty(locked)) {
        const std::vector<int> repaired =
            repairEmptyClusters(colors, *result.assignment, entries->values, locked, sums, pacer);
        if (repaired.empty()) {
            entries = withoutEmpty(*entries, sizesOf(sums, info), locked, pacer);
            result.assignment = colors.makeAssignment(entries->count());
        } else {
            const std::vector<Argb> taken = colorsOf(sums.means(entries->values, locked, pacer), info);
            for (const int entry : repaired) palette[entry] = taken[entry];
            entries = std::make_shared<const Centroids>(Centroids{pointsOf(palette, info), entries->ids});
        }
        sums = result.assignment->assign(entries->values, pacer);
    }

    result.palette = colorsOf(entries->values, info);
    std::ranges::copy(fixed, result.palette.begin());
    result.pixelCounts = sizesOf(sums, info);
    const double milliseconds = watch.lap();
    result.clustering.timings.iterations += milliseconds;
    if (frames)
        frames(measured({.kind = FrameKind::Round,
                         .iteration = result.clustering.iterations,
                         .shown = entries,
                         .labelledBy = entries,
                         .milliseconds = milliseconds},
                        sums, info, pacer));
}

std::vector<Argb> fixedEntriesFor(const Options& options, std::span<const Argb> locked, const PointsInfo& info) {
    if (locked.empty() && (options.k == 1 || options.start.size() == options.k * info.columns)) return {};
    std::vector<Argb> fixed = fixedEntries(locked, info);
    if (std::ssize(fixed) > options.k)
        throw Error("The locked colours" + std::string(hasClearPixels(info) ? " and clear" : "") + " take " +
                    counted(fixed.size(), "place") + " in the palette, but k is only " + std::to_string(options.k) +
                    ".");
    return fixed;
}

} // namespace

Quantization quantize(const Points& colors, const Options& options, Pacer& pacer, const FrameSink& frames,
                      std::span<const Argb> locked, const PaletteTuning& tuning) {
    checkOptions(options);
    const PointsInfo& info = colors.info();
    const std::vector<Argb> fixed = fixedEntriesFor(options, locked, info);
    Plan plan{options};
    plan.locked = info.toUser(pointsOf(fixed, info));
    if (plan.start.size() == plan.k * info.columns)
        plan.start.erase(plan.start.begin(), plan.start.begin() + std::ssize(plan.locked));

    Quantization result;
    result.clustering = cluster(colors, plan, pacer, frames);
    roundToPalette(colors, fixed, result, pacer, frames, tuning);
    result.clustering.notes.clear();
    if (std::ssize(result.palette) < plan.k)
        result.clustering.notes.push_back("The image has only " + counted(info.rows, "colour") +
                                          ", so the palette has no more than that.");
    return result;
}

std::vector<Argb> fixedEntries(std::span<const Argb> locked, const PointsInfo& info) {
    std::vector<Argb> fixed;
    std::set<Argb> seen;
    for (const Argb color : locked)
        if (seen.insert(visibleColor(color)).second) fixed.push_back(visibleColor(color));
    // Clear has an entry of its own, which nothing can pull towards a visible colour.
    if (hasClearPixels(info) && !seen.contains(0)) fixed.push_back(0);
    return fixed;
}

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
