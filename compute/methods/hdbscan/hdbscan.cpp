#include "compute/methods/hdbscan/hdbscan.h"

#include "compute/cluster/parameter_table.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/methods/hdbscan/growth.h"
#include "compute/methods/hdbscan/steps.h"
#include "compute/neighbors/search/neighbor_search.h"

namespace lloyd::hdbscan {
namespace {

const ParameterTable<HdbscanOptions>& table() {
    using enum Parameter::Place;
    static const ParameterTable<HdbscanOptions> declared(
        {}, {{&HdbscanOptions::minClusterSize,
              {.key = "min_cluster_size",
               .label = "Least size",
               .help = "The fewest rows that make a cluster. Smaller groups are noise.",
               .least = 2,
               .automatic = true,
               .tunes = true}},
             {&HdbscanOptions::minSamples,
              {.key = "min_samples",
               .label = "Min samples",
               .help = "Density is measured by the distance to this many rows, the row itself included. It follows a "
                       "given least size.",
               .least = 1,
               .automatic = true,
               .tunes = true}},
             {&HdbscanOptions::cutDistance,
              {.key = "cut_distance",
               .label = "Level",
               .help = "Cut the tree at this one distance. Otherwise each cluster gets a level of its own.",
               .most = 1e308,
               .mostInWindow = 1e15,
               .step = 0.1,
               .automatic = true,
               .tunes = true}},
             {&HdbscanOptions::selection,
              {.key = "cluster_selection_method",
               .label = "Selection",
               .help = "Excess of mass takes the most stable branches of the tree. Leaves takes the finest ones.",
               .choices = {{"eom", "Excess of mass"}, {"leaf", "Leaves"}},
               .place = More,
               .tunes = true}},
             {&HdbscanOptions::selectionEpsilon,
              {.key = "cluster_selection_epsilon",
               .label = "Join within",
               .help = "Clusters that part at less than this distance stay together.",
               .most = 1e308,
               .mostInWindow = 1e15,
               .step = 0.1,
               .place = More,
               .tunes = true}},
             {&HdbscanOptions::allowSingleCluster,
              {.key = "allow_single_cluster",
               .label = "Allow one cluster",
               .help = "Let the whole of the data be chosen as the only cluster.",
               .place = More,
               .tunes = true}}});
    return declared;
}

/// Makes the run's trees, and takes from `before` those that still hold.
std::shared_ptr<const SelectedTree> treeFor(const Points& points, const HdbscanOptions& options,
                                            const std::shared_ptr<const SelectedTree>& before, StageClock& clock,
                                            Pacer& pacer) {
    const PointsInfo& info = points.info();
    std::shared_ptr<const Reachability> latest = before ? before->tree->hierarchy : nullptr;
    const HierarchySource hierarchyFor = [&](int minSamples) {
        const std::uint64_t coreWeight = std::min(engineWeight(minSamples, info), info.totalWeight);
        if (latest && latest->coreWeight == coreWeight) return latest;
        constexpr double bytesPerRow = 64; // The edges, the merges and the condensed tree. The search asks for its own.
        requireHostMemory(bytesPerRow * static_cast<double>(info.rows), "The tree of " + counted(info.rows, "row"));
        return latest = std::make_shared<const Reachability>(growReachability(points, coreWeight, clock, pacer));
    };

    const Sizes asked{options.minClusterSize, options.minSamples};
    const SelectionRule rule{options.selection, options.allowSingleCluster, levelOf(options.selectionEpsilon, info)};
    const bool sameSizes = before && before->asked == asked;
    if (sameSizes && before->rule == rule) return before;
    if (before) clock.begin(condensing);
    const auto [used, tree] =
        sameSizes ? SizedTree{before->used, before->tree} : treeWithSizes(asked, hierarchyFor, info, pacer);
    Cut selected = select(*tree, rule, pacer);
    std::vector<int> ids = branchIds(*tree, selected);
    return std::make_shared<const SelectedTree>(
        SelectedTree{asked, used, tree, rule, std::move(selected), std::move(ids)});
}

std::vector<std::string> notesOn(const TreeClusters& result, const HdbscanOptions& options, const PointsInfo& info) {
    const CondensedTree& tree = result.tree();
    std::vector<std::string> notes = tree.hierarchy->notes;
    const std::string leastSize = counted(result.source->used.leastSize, "row");
    if (info.totalWeight < tree.leastWeight)
        notes.push_back("All rows are noise, since a cluster needs " + leastSize + " and the data has fewer.");
    else if (info.totalWeight < engineWeight(result.source->used.minSamples, info))
        notes.push_back("The data has fewer than " + counted(result.source->used.minSamples, "row") +
                        ", so a row's core distance is that to the farthest one.");
    else if (result.count() == 0 && options.cutDistance == 0 && !options.allowSingleCluster)
        notes.push_back("All rows are noise, since the data never parts into two groups of " + leastSize +
                        " or more. Allow one cluster, or lower the least size.");
    return notes;
}

class Hdbscan : public Method {
public:
    Hdbscan() {
        id = "hdbscan";
        name = "HDBSCAN";
        predictionRule =
            "the cluster of the nearest clustered row, or is noise if that lies beyond the cluster's reach";
        parameters = table().parameters();
    }

    Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const override {
        const PointsInfo& info = points.info();
        const HdbscanOptions options = table().read(request.settings);
        const auto* previous = dynamic_cast<const TreeClusters*>(request.previous.get());

        StageClock clock(pacer);
        const auto source = treeFor(points, options, previous ? previous->source : nullptr, clock, pacer);
        const bool cuts = options.cutDistance > 0;
        Cut cut = cuts ? cutAt(*source->tree, levelOf(options.cutDistance, info)) : source->selected;
        if (cut.clusters.size() > maxClusters)
            throw Error("HDBSCAN found " + counted(cut.clusters.size(), "cluster") + "; the limit is " +
                        grouped(maxClusters) + ". Raise the least cluster size.");
        const auto result = std::make_shared<TreeClusters>(source, std::move(cut));

        clock.begin("Labels");
        Outcome outcome{.summary = {.converged = true, .notes = notesOn(*result, options, info)}, .last = {}};
        if (request.wantsLabels) outcome.labels = result->rowLabels(points, pacer);
        clock.finish(points, outcome.summary);
        outcome.summary.figures = {{"min_cluster_size", "least size", static_cast<double>(source->used.leastSize)},
                                   {"min_samples", "min samples", static_cast<double>(source->used.minSamples)}};

        if (request.frames) {
            result->growth = previous && previous->source == source && previous->growth
                                 ? previous->growth
                                 : std::make_shared<const Growth>(growthOf(source, points, pacer));
            result->sketch = result->growth->sketch;
            result->shaded = result->makeShaded();
            for (const Frame& frame : result->growth->frames) request.frames(frame);
        }
        const int iteration = result->growth ? static_cast<int>(result->growth->frames.size()) : 0;
        outcome.last = frameOf(cuts ? steps::cut : steps::choose, iteration, result, info);
        if (request.frames) request.frames(outcome.last);
        return outcome;
    }
};

} // namespace
} // namespace lloyd::hdbscan

namespace lloyd {

const Method& hdbscanMethod() {
    static const hdbscan::Hdbscan method;
    return method;
}

Settings settingsOf(const HdbscanOptions& options) {
    Settings settings(hdbscanMethod());
    hdbscan::table().write(options, settings);
    settings.check();
    return settings;
}

} // namespace lloyd
