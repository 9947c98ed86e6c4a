#include "app/runs/cluster_matching.h"

namespace lloyd {
namespace {

/// Calls `visit` with the two clusters of each row that `after` has. A row in no cluster has -1.
template <typename Visit>
void visitPairs(const ClusteredRows& before, const ClusteredRows& after, Pacer& pacer, Visit visit) {
    const std::vector<std::size_t>&oldGaps = before.rows.leftOut(), &newGaps = after.rows.leftOut();
    std::size_t oldGap = 0, newGap = 0;
    for (std::size_t row = 0; row < after.rows.inputRows(); ++row) {
        if (row % 65'536 == 0) pacer.poll();
        const bool wasOut = oldGap < oldGaps.size() && oldGaps[oldGap] == row;
        const bool isOut = newGap < newGaps.size() && newGaps[newGap] == row;
        if (!isOut)
            visit(wasOut ? -1 : before.partition.clusterOf(row - oldGap), after.partition.clusterOf(row - newGap));
        oldGap += wasOut;
        newGap += isOut;
    }
}

} // namespace

std::vector<int> matchClusters(const ClusteredRows& before, const ClusteredRows& after, Pacer& pacer) {
    // Boyer and Moore's majority vote finds each cluster's only candidate without a table of all pairs of clusters.
    std::vector<int> matches(before.partition.clusters, -1);
    std::vector<std::size_t> votes(matches.size()), oldSizes(matches.size()), shared(matches.size());
    std::vector<std::size_t> newSizes(after.partition.clusters);
    visitPairs(before, after, pacer, [&](int was, int is) {
        if (is >= 0) ++newSizes[is];
        if (was < 0) return;
        ++oldSizes[was];
        if (votes[was] == 0) matches[was] = is;
        matches[was] == is ? ++votes[was] : --votes[was];
    });
    visitPairs(before, after, pacer, [&](int was, int is) {
        if (was >= 0 && matches[was] == is) ++shared[was];
    });
    for (std::size_t cluster = 0; cluster < matches.size(); ++cluster)
        if (int& match = matches[cluster];
            match >= 0 && 3 * shared[cluster] < 2 * std::max(oldSizes[cluster], newSizes[match]))
            match = -1;
    return matches;
}

} // namespace lloyd
