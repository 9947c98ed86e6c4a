#pragma once

#include "compute/methods/agglomerative/rules/candidate.h"

#include <cfloat>

namespace lloyd::agglomerative {

/// The distance between every two clusters, for complete and average linkage. The pointers are all to host memory or
/// all to device memory. Both halves of the matrix are kept, so that every pass reads along its rows.
///
/// A round of merges calls `mergeColumns` for all rows, then `mergeRows`, and then `mirror`.
struct ClusterMatrix {
    /// The value on the diagonal and in the column of an empty slot.
    static constexpr float never = FLT_MAX;

    float** rows; ///< Each slot's row, or null for an empty slot. Packing the slots moves no row.
    std::uint64_t* tags;
    std::uint32_t slots;
    bool averages; ///< Whether the linkage is average, and not complete.

    /// The distance to a merged cluster, from the distances to its parts. It never lies outside those two.
    LLOYD_PORTABLE float combine(float toKept, float toGone, float share) const {
        return averages ? toKept + (toGone - toKept) * share : (toGone > toKept ? toGone : toKept);
    }

    LLOYD_PORTABLE void mergeColumns(float* row, const MergingPair& pair) const {
        row[pair.kept] = combine(row[pair.kept], row[pair.gone], static_cast<float>(pair.share));
        row[pair.gone] = never;
    }

    /// Merges every `step`-th cell of two rows, from `first` on.
    LLOYD_PORTABLE void mergeRows(const MergingPair& pair, std::size_t first, std::size_t step) const {
        float* kept = rows[pair.kept];
        const float* gone = rows[pair.gone];
        const auto share = static_cast<float>(pair.share);
        for (std::size_t slot = first; slot < slots; slot += step) kept[slot] = combine(kept[slot], gone[slot], share);
    }

    /// The two cells between the clusters of two merges were averaged in opposite orders, and so may be rounded
    /// differently. This makes them equal. Called with one merge twice, it completes that merge.
    LLOYD_PORTABLE void mirror(const MergingPair& own, const MergingPair& other) const {
        if (own.kept == other.kept) {
            rows[own.kept][own.kept] = never;
            rows[own.gone] = nullptr;
        } else if (averages && tags[own.kept] < tags[other.kept]) {
            rows[own.kept][other.kept] = rows[other.kept][own.kept];
        }
    }
};

} // namespace lloyd::agglomerative
