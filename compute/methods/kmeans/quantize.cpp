#include "compute/methods/kmeans/quantize.h"

#include "compute/core/text.h"
#include "compute/image/color_point.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/methods/kmeans/repair.h"
#include "compute/methods/kmeans/steps.h"

#include <algorithm>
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

/// Recomputes the opaque entries without the translucent pixels, which had to share them and so darkened them.
void leaveOutTranslucent(const Points& colors, int locked, std::vector<Argb>& palette, Pacer& pacer) {
    std::vector<Argb> extended = palette;
    extended.push_back(0x80808080);
    const std::vector<float> entries = pointsOf(extended, colors.info());
    const ClusterSums sums = makeAssignment(colors, static_cast<int>(extended.size()))->assign(entries, pacer);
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
        *std::ranges::max_element(movable, {}, alphaOf) |= 0xff000000; // Opaque pixels always keep an entry.
    else if (!hasKind(palette, AlphaKind::Translucent) && hasClearPixels(info) == hasKind(palette, AlphaKind::Clear))
        leaveOutTranslucent(colors, static_cast<int>(fixed.size()), palette, pacer);
    return palette;
}

/// Rounds the centroids to a palette. An entry that no pixel then prefers takes a colour of the image, as an empty
/// cluster would, until all are in use.
void roundToPalette(const Points& colors, std::span<const Argb> fixed, Quantization& result, Pacer& pacer,
                    const FrameSink& frames, const PaletteTuning& tuning, const PaletteRevision& revision) {
    const PointsInfo& info = colors.info();
    const int locked = static_cast<int>(fixed.size());
    Stopwatch watch(pacer);
    const std::vector<float>& centroids = result.clustering.centroids->centers;
    const bool tuned = tuning && result.clustering.centroids->count() > locked;
    std::vector<Argb> palette = roundedCentroids(colors, tuned ? tuning(centroids, locked) : centroids, fixed, pacer);
    if (revision) revision(palette, locked);

    auto entries =
        std::make_shared<const Centroids>(Centroids{pointsOf(palette, info), result.clustering.centroids->ids});
    result.assignment = makeAssignment(colors, entries->count());
    ClusterSums sums = result.assignment->assign(entries->centers, pacer);
    while (sums.anyEmpty(locked)) {
        const std::vector<int> repaired =
            repairEmptyClusters(colors, *result.assignment, entries->centers, locked, sums, pacer);
        if (repaired.empty()) {
            entries = withoutEmpty(*entries, sizesOf(sums, info), locked, pacer);
            result.assignment = makeAssignment(colors, entries->count());
        } else {
            const std::vector<Argb> taken = colorsOf(sums.means(entries->centers, locked, pacer), info);
            for (const int entry : repaired) palette[entry] = taken[entry];
            entries = std::make_shared<const Centroids>(Centroids{pointsOf(palette, info), entries->ids});
        }
        sums = result.assignment->assign(entries->centers, pacer);
    }

    result.palette = colorsOf(entries->centers, info);
    std::ranges::copy(fixed, result.palette.begin());
    result.pixelCounts = sizesOf(sums, info);
    const double milliseconds = watch.lap();
    result.clustering.timings.iterations += milliseconds;
    if (!frames) return;
    Frame last{.step = &steps::round,
               .iteration = result.clustering.iterations,
               .shown = entries,
               .labelledBy = entries,
               .milliseconds = milliseconds};
    measure(last, sums, info, pacer);
    frames(std::move(last));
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
                      std::span<const Argb> locked, const PaletteTuning& tuning, const PaletteRevision& revision) {
    checkOptions(options);
    const PointsInfo& info = colors.info();
    const std::vector<Argb> fixed = fixedEntriesFor(options, locked, info);
    Plan plan{options};
    plan.locked = info.toUser(pointsOf(fixed, info));
    if (plan.start.size() == plan.k * info.columns)
        plan.start.erase(plan.start.begin(), plan.start.begin() + std::ssize(plan.locked));

    Quantization result;
    result.clustering = cluster(colors, plan, pacer, frames);
    roundToPalette(colors, fixed, result, pacer, frames, tuning, revision);
    result.clustering.notes.clear();
    if (std::ssize(result.palette) < plan.k)
        result.clustering.notes.push_back("The image has only " + counted(info.rows, "colour") +
                                          ", so the palette has no more than that.");
    return result;
}

bool isFinalPalette(const Frame& frame) {
    return frame.step == &steps::round;
}

std::vector<Argb> fixedEntries(std::span<const Argb> locked, const PointsInfo& info) {
    std::vector<Argb> fixed;
    std::set<Argb> seen;
    for (const Argb color : locked)
        if (seen.insert(visibleColor(color)).second) fixed.push_back(visibleColor(color));
    // The clear colour gets a fixed entry, so that no update pulls it towards a visible colour.
    if (hasClearPixels(info) && !seen.contains(0)) fixed.push_back(0);
    return fixed;
}

} // namespace lloyd
