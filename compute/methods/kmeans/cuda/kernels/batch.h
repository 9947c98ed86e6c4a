#pragma once

#include "compute/core/labels.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"

namespace lloyd::cuda {

/// Where passes leave what they found, so that many can run before the host looks. It starts as zeros.
///
/// Each pass has a record: what it changed in the cluster sums, followed by the fields below. A pass that sums the
/// inertia has the bins after its record.
///
/// A pass may leave rows unsettled, where searching for them could make its launch far longer than was planned. Such a
/// row keeps its label, or in a first pass gets any, and counts in that cluster's sums. The pass then ends its batch.
struct PassLog {
    enum Field {
        Moved,
        Halt,      ///< Not 0 if a cluster was left empty, a row was left unsettled or time ran out.
        Far,       ///< Not 0 if rows beyond `farDistance` were left unsettled.
        Doubts,    ///< The distances that a filtered pass had to compute directly.
        Abandoned, ///< Not 0 if the filter left rows unsettled because it had spent too long on their like.
        Start,     ///< On the device's clock, in nanoseconds.
        End,       ///< 0 if the pass never ran.
        FieldCount
    };

    std::int64_t* words;
    std::size_t sumWords; ///< 0 for a pass that only labels the rows.

    LLOYD_PORTABLE bool keepsSums() const { return sumWords > 0; }
    LLOYD_PORTABLE std::size_t recordWords() const { return sumWords + FieldCount; }
    LLOYD_PORTABLE std::size_t wordsFor(int passes) const { return passes * recordWords(); }
    LLOYD_PORTABLE std::int64_t* changes(int pass) const { return words + wordsFor(pass); }
    LLOYD_PORTABLE std::int64_t& field(int pass, Field which) const { return changes(pass)[sumWords + which]; }
    LLOYD_PORTABLE bool leftRows(int pass) const { return field(pass, Far) != 0 || field(pass, Abandoned) != 0; }
};

/// Some consecutive passes of a run.
struct Batch {
    PointsView points;
    LabelsView labels;
    bool assigned; ///< False before a run's first pass, when `labels` and `sums` mean nothing.
    int k;
    int locked;
    bool stopEarly;
    int passes;
    float* centroids;
    std::int64_t* sums; ///< The running `ClusterSums`, kept up to date.
    PassLog log;

    /// One pass that only labels the rows. `fields` has room for those of one record.
    static Batch forLabels(const PointsView& points, LabelsView labels, int k, float* centroids, std::int64_t* fields) {
        return {points, labels, false, k, 0, false, 1, centroids, nullptr, {fields, 0}};
    }
};

} // namespace lloyd::cuda
