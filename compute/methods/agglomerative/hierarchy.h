#pragma once

#include "compute/cluster/row_order.h"
#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/data/points_info.h"
#include "compute/neighbors/search/single_linkage.h"

#include <lloyd/agglomerative.h>

namespace lloyd::agglomerative {

/// All the merges of a run, in a form from which any cut follows quickly. It is made once, and shared by the frames.
///
/// Seen from the top, the hierarchy starts as cluster 0. Each split leaves the heavier part its number, and gives the
/// lighter part the next one. So the cut into k clusters has the clusters 0 to k - 1, and a cluster has the same number
/// in every cut. In the order of the dendrogram the heavier part comes first.
struct Hierarchy {
    /// A cluster as it is when it joins a heavier one. Cluster 0 joins none, and has all the rows.
    struct Branch {
        std::uint32_t parent; ///< The cluster that it joins, whose number is lower.
        std::uint32_t start;  ///< The place of its first row.
        std::uint64_t weight; ///< In the engine's integer weights.
        double height;        ///< In the user's units. It never rises from one cluster to the next.
    };

    /// `merges` and their `heights` are in ascending order. Those of equal rows come first.
    Hierarchy(std::span<const TreeMerge> merges, std::span<const double> heights, const PointsView& host, Pacer& pacer);

    Buffer<Branch> branches; ///< One for each row.
    RowOrder order;
    Buffer<std::uint32_t> startedAt; ///< For each place, the cluster that has its `start` there.

    Linkage linkage = Linkage::Ward;
    std::size_t distinct = 0; ///< The number of distinct rows with weight, which is the most clusters that a cut has.
    double weightUnit = 1;    ///< As in `PointsInfo`.

    std::size_t rows() const { return branches.size(); }

    /// The height of the merge that leaves `count` clusters, or 0 if that is the number of rows.
    double heightAt(std::size_t count) const { return count < rows() ? branches[count].height : 0; }

    /// The number of clusters that are left after all merges up to `height`.
    std::size_t countAt(double height) const;

    /// The cluster that `cluster` is part of, in the cut into `count`.
    std::uint32_t ownerOf(std::uint32_t cluster, std::size_t count) const;

    /// The weight of each cluster of a cut, as the user gave it.
    std::vector<double> sizes(std::size_t count) const;

    /// Each row's cluster in a cut, modulo `labelCount`.
    Labels labels(std::size_t count, int labelCount, Pacer& pacer) const;
};

} // namespace lloyd::agglomerative
