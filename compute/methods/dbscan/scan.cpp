#include "compute/methods/dbscan/scan.h"

#include "compute/cluster/stage_clock.h"
#include "compute/core/text.h"
#include "compute/methods/dbscan/cluster_ids.h"
#include "compute/methods/dbscan/neighbor_limit.h"
#include "compute/methods/dbscan/scanner.h"
#include "compute/methods/dbscan/suggested_eps.h"

#include <algorithm>
#include <numeric>

namespace lloyd::dbscan {
namespace {

/// Numbers the clusters by their first rows, and fills in the sizes of `scan`. Returns the number of each tally.
std::vector<std::uint16_t> numberClusters(std::span<const Tally> tallies, const PointsInfo& info, Scan& scan) {
    std::vector<std::uint64_t> order; // Each has a first row, and below that the index of its tally.
    order.reserve(tallies.size());
    for (const Tally& tally : tallies) order.push_back(tally.firstRow << 16 | order.size());
    std::ranges::sort(order);

    std::vector<std::uint16_t> numbers(tallies.size());
    std::uint64_t noise = info.totalWeight;
    scan.sizes.clear();
    scan.coreSizes.clear();
    for (const std::uint64_t key : order) {
        const auto index = static_cast<std::uint16_t>(key);
        numbers[index] = static_cast<std::uint16_t>(scan.sizes.size());
        scan.sizes.push_back(static_cast<double>(tallies[index].weight) * info.weightUnit);
        scan.coreSizes.push_back(static_cast<double>(tallies[index].coreWeight) * info.weightUnit);
        noise -= tallies[index].weight;
    }
    scan.noise = static_cast<double>(noise) * info.weightUnit;
    return numbers;
}

} // namespace

Scan scanPoints(const Points& points, const DbscanOptions& options, bool isWatched, const Scan* previous,
                RunSummary& summary, Pacer& pacer) {
    const PointsInfo& info = points.info();
    Scan scan{.eps = options.eps, .rule = {.weight = engineWeight(options.minSamples, info)}};
    if (previous && previous->curve && previous->curve->weight == scan.rule.weight) {
        scan.curve = previous->curve;
        scan.suggestedEps = previous->suggestedEps;
    }

    StageClock clock(pacer);
    clock.begin("Tree");
    const auto search =
        previous && previous->search ? previous->search : std::make_shared<NeighborSearch>(points, pacer);
    if (isWatched && points.onHost()) scan.search = search;
    if (!scan.curve && (isWatched || options.eps == 0)) {
        clock.begin("k-distances");
        scan.curve = std::make_shared<const KDistances>(measureKDistances(*search, points, scan.rule.weight, pacer));
    }

    double download = 0;
    Scanner::with(*search, points, pacer, [&](Scanner& scanner) {
        if (options.eps == 0 && scan.suggestedEps == 0) {
            clock.begin("Trials");
            scan.suggestedEps = suggestEps(scanner, *scan.curve, points);
        }
        if (options.eps == 0) scan.eps = scan.suggestedEps;
        clock.begin("Cores");
        scan.rule.limit = neighborLimit(points, scan.eps);
        scanner.findCores(scan.rule);
        clock.begin("Links");
        scanner.linkCores();
        clock.begin("Borders");
        scanner.joinBorders();
        const std::optional<std::vector<Tally>> tallies = scanner.tally();
        if (!tallies)
            throw Error("DBSCAN finds more than " + grouped(ScanJob::mostClusters) +
                        " clusters, which is the limit. Raise eps or min_samples.");
        scanner.labelRows(numberClusters(*tallies, info, scan));
        clock.finish(points, summary);

        Stopwatch watch(pacer);
        scanner.download(scan.labels, scan.core);
        download = watch.lap();
    });
    scan.ids = chooseIds(scan, previous);

    summary.timings.download = download;
    summary.notes = search->notes();
    if (scan.count() == 0)
        summary.notes.emplace_back("No row has enough neighbours, so all are noise. Raise eps, or lower min_samples.");
    if (isRoundedCoarsely(points, scan.eps))
        summary.notes.emplace_back(
            "eps is so small beside the data's range that the 7 digits which distances use cannot "
            "always tell whether two rows are within it. Cluster a narrower part of the data at a time.");
    summary.figures = {{"eps", "ε", scan.eps},
                       {"core", "core rows", std::reduce(scan.coreSizes.begin(), scan.coreSizes.end())}};
    return scan;
}

} // namespace lloyd::dbscan
