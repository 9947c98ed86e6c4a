#pragma once

#include "compute/core/labels.h"
#include "compute/kmeans/cluster_sums.h"

namespace lloyd::cuda {

/// Where passes leave what they found, so that many can run before the host looks. It starts as zeros.
///
/// The first word is the device's clock at the start, in nanoseconds. Then each pass has a record: what it changed in
/// the cluster sums, followed by the fields below.
struct PassLog {
    enum Field {
        Moved,
        Halt,  ///< Not 0 if a cluster was left empty or time ran out.
        Clock, ///< When the pass was over; 0 if it never ran.
        FieldCount
    };

    std::int64_t* words;
    std::size_t sumWords;

    LLOYD_PORTABLE std::size_t recordWords() const { return sumWords + FieldCount; }
    LLOYD_PORTABLE std::size_t wordsFor(int passes) const { return 1 + passes * recordWords(); }
    LLOYD_PORTABLE std::int64_t* changes(int pass) const { return words + wordsFor(pass); }
    LLOYD_PORTABLE std::int64_t& field(int pass, Field which) const { return changes(pass)[sumWords + which]; }
    LLOYD_PORTABLE std::int64_t& startClock() const { return words[0]; }
};

/// Some consecutive passes of a run.
struct Batch {
    PointsView points;
    LabelsView labels;
    bool assigned; ///< False before a run's first pass, when `labels` means nothing.
    int k;
    int locked;
    bool stopEarly;
    int passes;
    float* centroids;
    std::int64_t* sums; ///< The running `ClusterSums`, kept up to date.
    PassLog log;
};

} // namespace lloyd::cuda
