#include "app/quantize/merging.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lloyd {

void mergeEntries(FinishSettings& settings, Argb from, Argb to) {
    if (const auto further = settings.merged.find(to); further != settings.merged.end()) to = further->second;
    if (from == to) return;
    for (auto& [entry, target] : settings.merged)
        if (target == from) target = to;
    settings.merged[from] = to;
}

std::vector<int> mergeTargets(std::span<const Argb> palette, const FinishSettings& settings) {
    std::vector<int> targets(palette.size());
    std::iota(targets.begin(), targets.end(), 0);
    for (const auto& [from, to] : settings.merged) {
        const auto entry = std::ranges::find(palette, from), target = std::ranges::find(palette, to);
        if (entry != palette.end() && target != palette.end() && !settings.merged.contains(to))
            targets[entry - palette.begin()] = static_cast<int>(target - palette.begin());
    }
    return targets;
}

std::vector<Argb> withoutMerged(std::span<const Argb> colors, std::span<const int> targets) {
    std::vector<Argb> kept;
    for (std::size_t entry = 0; entry < colors.size(); ++entry)
        if (std::cmp_equal(targets[entry], entry)) kept.push_back(colors[entry]);
    return kept;
}

void applyMerges(IndexedImage& image, std::span<const int> targets, Pacer& pacer) {
    std::vector<int> places(targets.size());
    int kept = 0;
    for (std::size_t entry = 0; entry < targets.size(); ++entry)
        if (std::cmp_equal(targets[entry], entry)) places[entry] = kept++;
    if (kept == std::ssize(targets)) return;

    Labels labels(image.labels.size(), kept);
    parallelFor(labels.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView from = image.labels.view(), to = labels.view();
        for (std::size_t i = begin; i < end; ++i) to.set(i, places[targets[from[i]]]);
    });
    image.labels = std::move(labels);
    image.palette = withoutMerged(image.palette, targets);
}

} // namespace lloyd
