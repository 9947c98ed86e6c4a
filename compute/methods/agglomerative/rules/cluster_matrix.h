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

    float* cells;
    /// Where each slot's row begins in `cells`, or `noSlot` for an empty slot. Packing the slots moves no row.
    std::uint32_t* rowStarts;
    std::uint64_t* tags;
    std::uint32_t slots;
    bool averages; ///< Whether the linkage is average, and not complete.

    LLOYD_PORTABLE float* row(std::size_t slot) const { return cells + rowStarts[slot]; }
    LLOYD_PORTABLE bool isEmpty(std::size_t slot) const { return rowStarts[slot] == noSlot; }

    /// Completes a slot's row once `cells` holds the square matrix of the leaves' distances.
    LLOYD_PORTABLE void start(std::uint32_t slot) const {
        rowStarts[slot] = slot * slots;
        row(slot)[slot] = never;
    }

    /// The distance to a merged cluster, from the distances to its parts. It never lies outside those two.
    LLOYD_PORTABLE float combine(float toKept, float toGone, float share) const {
        return averages ? toKept + (toGone - toKept) * share : (toGone > toKept ? toGone : toKept);
    }

    LLOYD_PORTABLE void mergeColumns(float* inRow, const MergingPair& pair) const {
        inRow[pair.kept] = combine(inRow[pair.kept], inRow[pair.gone], static_cast<float>(pair.share));
        inRow[pair.gone] = never;
    }

    /// Merges every `step`-th cell of two rows, from `first` on.
    LLOYD_PORTABLE void mergeRows(const MergingPair& pair, std::size_t first, std::size_t step) const {
        float* kept = row(pair.kept);
        const float* gone = row(pair.gone);
        const auto share = static_cast<float>(pair.share);
        for (std::size_t slot = first; slot < slots; slot += step) kept[slot] = combine(kept[slot], gone[slot], share);
    }

    /// The two cells between the clusters of two merges were averaged in opposite orders, and so may be rounded
    /// differently. This makes them equal. Called with one merge twice, it completes that merge.
    LLOYD_PORTABLE void mirror(const MergingPair& own, const MergingPair& other) const {
        if (own.kept == other.kept) {
            row(own.kept)[own.kept] = never;
            rowStarts[own.gone] = noSlot;
        } else if (averages && tags[own.kept] < tags[other.kept]) {
            row(own.kept)[other.kept] = row(other.kept)[own.kept];
        }
    }
};

} // namespace lloyd::agglomerative
