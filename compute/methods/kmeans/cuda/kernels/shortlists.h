#pragma once

#include "compute/cuda/kernels/half_rows.h"
#include "compute/methods/kmeans/cuda/kernels/move_list.h"

// The first step of a filtered pass: the tensor cores list, for each row, the centroids that may be its nearest.

namespace lloyd::cuda {

/// The centroids in the forms that the filter reads, in device memory. They are multiplied in panels of 64, 128 or 256.
struct FilterCentroids {
    int across; ///< The groups of 64 in a panel.
    int panels;
    HalfRows halves;
    float* offsets; ///< -|c|²/2, or minus infinity past the last centroid.
    float* rows;    ///< In float32, row-major and padded with zeros to whole steps.

    static std::size_t bytesFor(int k, int columns);
    static FilterCentroids in(std::byte* memory, int k, int columns);

    LLOYD_PORTABLE int count() const { return panels * across * HalfRows::groupRows; }
    LLOYD_PORTABLE float* row(std::size_t cluster) const {
        return rows + cluster * halves.steps * HalfRows::stepColumns;
    }
};

/// The groups in a panel for k centroids. Wider panels are multiplied faster, but may need more padding.
int groupsAcross(int k);

/// What one lane of the product says of one row. A lane scores 16 centroids in each panel.
struct LaneList {
    static constexpr unsigned everyPanel = 0xffff; ///< It has candidates in several panels, so all count as such.

    unsigned bits;

    LLOYD_PORTABLE static LaneList of(unsigned panel, unsigned members) { return {panel << 16 | members}; }
    LLOYD_PORTABLE unsigned panel() const { return bits >> 16; }
    /// A bit for each of the panel's 16 that is a candidate.
    LLOYD_PORTABLE unsigned members() const { return bits & 0xffff; }
};

/// The candidates of a chunk's rows: for each group of a panel, and each row, the lists of four lanes.
struct Shortlists {
    struct alignas(16) Four {
        LaneList lanes[4];
    };

    Four* lists;
    std::size_t rows; ///< A multiple of `HalfRows::alignment`.

    LLOYD_PORTABLE Four& at(int group, std::size_t row) const { return lists[group * rows + row]; }
};

/// The rows of one launch, and the arrays in which the steps of a filtered pass hand them on. Each begins with the
/// first.
struct FilterChunk {
    RowRange rows;
    HalfRows halves;
    Shortlists lists;
    MoveList moves;
};

/// Converts the batch's current grouped centroids.
void prepareFilter(const Queue& queue, const Batch& batch, int pass, const FilterCentroids& centroids);

/// Fills `chunk.lists`, and empties `chunk.moves`.
void listCandidates(const Queue& queue, const Batch& batch, int pass, const FilterChunk& chunk,
                    const FilterCentroids& centroids);

} // namespace lloyd::cuda
