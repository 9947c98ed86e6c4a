#pragma once

#include "compute/core/labels.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"

namespace lloyd::cuda {

/// The log in which passes record their results, so that many can run before the host reads any. It starts as zeros.
///
/// Each pass has a record: its changes to the cluster sums, followed by the fields below. If a pass sums the inertia,
/// the bins follow its record.
///
/// A pass may leave rows *unsettled* if searching for them could make its launch far longer than planned. Such a row
/// keeps its label (an arbitrary one in a first pass) and counts in that cluster's sums. The pass then ends its batch.
struct PassLog {
    enum Field {
        Moved,
        Halt,      ///< Not 0 if a cluster was left empty, a row was left unsettled or time ran out.
        Far,       ///< Not 0 if rows beyond `farDistance` were left unsettled.
        Doubts,    ///< The distances that a filtered pass had to compute directly.
        Abandoned, ///< Not 0 if the filter ran out of time for its exact distances, and left rows unsettled.
        Start,     ///< When the pass began, in nanoseconds on the device's clock.
        End,       ///< When the pass ended, or 0 if it never ran.
        FieldCount
    };

    std::int64_t* words;
    std::size_t sumWords; ///< 0 for a pass that only labels the rows.
    int ringMask = ~0;    ///< Large records lie in a ring, whose size is a power of two. This is one less.

    LLOYD_PORTABLE bool keepsSums() const { return sumWords > 0; }
    LLOYD_PORTABLE std::size_t recordWords() const { return sumWords + FieldCount; }
    LLOYD_PORTABLE std::size_t wordsFor(int passes) const { return passes * recordWords(); }
    LLOYD_PORTABLE std::int64_t* changes(int pass) const { return words + wordsFor(pass & ringMask); }
    LLOYD_PORTABLE std::int64_t& field(int pass, Field which) const { return changes(pass)[sumWords + which]; }
    LLOYD_PORTABLE bool leftRows(int pass) const { return field(pass, Far) != 0 || field(pass, Abandoned) != 0; }
};

/// Consecutive passes of a run, which are queued on the GPU without waiting for the host.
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

    /// Returns a batch of one pass that only labels the rows. `fields` has room for `PassLog::FieldCount` words.
    static Batch forLabels(const PointsView& points, LabelsView labels, int k, float* centroids, std::int64_t* fields) {
        return {points, labels, false, k, 0, false, 1, centroids, nullptr, {fields, 0}};
    }
};

} // namespace lloyd::cuda
