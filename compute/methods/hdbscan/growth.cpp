#include "compute/methods/hdbscan/growth.h"

#include "compute/core/limits.h"
#include "compute/methods/hdbscan/steps.h"

#include <algorithm>

namespace lloyd::hdbscan {
namespace {

Sketch sketchOf(const SelectedTree& source, const Points& points, Pacer& pacer) {
    Sketch sketch{outlineOf(*source.tree, source.ids, points.info())};
    const std::span<const TreeEdge> edges = source.tree->hierarchy->edges;
    constexpr std::size_t mostEdges = 20'000, mostValues = 2'000'000;
    const std::size_t count = std::min({edges.size(), mostEdges, mostValues / (2 * points.info().columns)});
    if (count == 0) return sketch;
    std::vector<std::size_t> rows;
    for (const TreeEdge& edge : edges.last(count)) rows.insert(rows.end(), {edge.low, edge.high});
    sketch.edgeEnds = points.info().toUser(points.rows(rows), pacer);
    sketch.firstEdge = edges.size() - count;
    return sketch;
}

/// The levels of the frames. Most edges are added in equal parts. The last tenth, which joins the clusters and takes in
/// the noise, gets as many frames again.
std::vector<double> levelsOf(std::span<const TreeEdge> edges) {
    constexpr int evenSteps = 9, lateSteps = 10;
    const auto count = static_cast<double>(edges.size());
    std::vector<double> levels;
    for (int step = 1; step <= evenSteps + lateSteps && !edges.empty(); ++step) {
        const double left = step <= evenSteps
                                ? count * (1 - 0.1 * step)
                                : std::pow(count / 10 + 1, 1 - static_cast<double>(step - evenSteps) / lateSteps) - 1;
        const TreeEdge& last = edges[edges.size() - 1 - static_cast<std::size_t>(left + 1e-6)];
        const double level = std::nextafter(double{last.squaredLength}, INFINITY);
        if (levels.empty() || level > levels.back()) levels.push_back(level);
    }
    return levels;
}

} // namespace

Growth growthOf(const std::shared_ptr<const SelectedTree>& source, const Points& points, Pacer& pacer) {
    const std::span<const TreeEdge> edges = source->tree->hierarchy->edges;
    Growth growth{{}, std::make_shared<const Sketch>(sketchOf(*source, points, pacer))};
    const auto add = [&](const Step& step, double level) {
        Cut cut = cutAt(*source->tree, level);
        // Beyond the limit, the lightest clusters of a passing frame are shown as noise.
        cut.clusters.resize(std::min<std::size_t>(cut.clusters.size(), maxClusters));
        const auto clusters = std::make_shared<TreeClusters>(source, std::move(cut));
        clusters->sketch = growth.sketch;
        growth.frames.push_back(frameOf(step, static_cast<int>(growth.frames.size()), clusters, points.info()));
        pacer.poll();
    };
    add(steps::measure, 0);
    for (const double level : levelsOf(edges)) add(steps::grow, level);
    return growth;
}

} // namespace lloyd::hdbscan
