#include "compute/methods/agglomerative/frames.h"

#include <algorithm>

namespace lloyd::agglomerative {
namespace {

/// The last merges have a frame each, and so do all the merges of a small set.
constexpr std::size_t lastMerges = 30, mostSingleMerges = 60;

/// The number of clusters in each frame before the last. A frame of many merges leaves two thirds of the clusters, or
/// one third while they are too small to be told apart in a plot.
std::vector<std::size_t> countsOfFrames(std::size_t distinct, std::size_t k) {
    const std::size_t singly = distinct - k <= mostSingleMerges ? distinct : k + lastMerges;
    std::vector<std::size_t> counts;
    for (std::size_t count = k; count < distinct;) {
        counts.push_back(count);
        count += count < singly ? 1 : (count <= Cut::mostListed ? count / 2 : 2 * count);
    }
    counts.push_back(distinct);
    std::ranges::reverse(counts);
    return counts;
}

/// The weight of the rows whose label changes as `before` clusters become `after`.
std::uint64_t movedWeight(const Hierarchy& hierarchy, std::size_t before, std::size_t after) {
    std::uint64_t weight = 0;
    for (std::size_t cluster = after; cluster < before; ++cluster)
        if (hierarchy.branches[cluster].parent < after) weight += hierarchy.branches[cluster].weight;
    return std::llround(static_cast<double>(weight) * hierarchy.weightUnit);
}

} // namespace

Frame replayMerges(const std::shared_ptr<const Hierarchy>& hierarchy, std::size_t k, const FrameSink& frames,
                   Pacer& pacer) {
    const std::vector<std::size_t> counts = countsOfFrames(hierarchy->distinct, k);
    Frame frame;
    for (std::size_t index = frames ? 0 : counts.size() - 1; index < counts.size(); ++index) {
        Stopwatch watch(pacer);
        const std::size_t count = counts[index];
        const bool listed = count == k || count <= Cut::mostListed;
        frame = {.step = index == 0 ? &steps::start : (listed ? &steps::merge : &steps::mergeUnlisted),
                 .iteration = static_cast<int>(index),
                 .shown = std::make_shared<const Cut>(hierarchy, count, listed),
                 .objective = hierarchy->heightAt(count)};
        if (listed) {
            frame.labelledBy = frame.shown;
            frame.sizes = hierarchy->sizes(count);
            if (index > 0) frame.moved = movedWeight(*hierarchy, counts[index - 1], count);
        }
        frame.milliseconds = watch.lap();
        if (frames) frames(frame);
    }
    frame.step = &steps::cut;
    frame.moved = 0;
    frame.milliseconds = 0;
    if (frames) frames(frame);
    return frame;
}

} // namespace lloyd::agglomerative
