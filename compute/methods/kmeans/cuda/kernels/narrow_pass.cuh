#pragma once

#include "compute/methods/kmeans/cuda/kernels/moves.cuh"
#include "compute/methods/kmeans/rules/inertia_bins.h"

// One thread's work on four rows of 2 to 4 columns, shared by the plain pass and the pass over sorted tiles.

namespace lloyd::cuda {

using NarrowLabels = LabelQuad<std::uint8_t>;

template <int Columns>
struct NarrowRows {
    Quad columns[Columns];
    NarrowLabels labels; ///< Meaningless before the first pass.

    __device__ static NarrowRows load(const PointsView& points, LabelsView labels, std::size_t row) {
        NarrowRows rows;
#pragma unroll
        for (int j = 0; j < Columns; ++j) rows.columns[j] = Quad::load(points.column(j) + row);
        rows.labels = NarrowLabels::at(labels, row);
        return rows;
    }

    __device__ float distance(int i, float4 packed) const {
        const float centroid[4] = {packed.x, packed.y, packed.z, packed.w};
        float difference = columns[0].value[i] - centroid[0];
        float sum = difference * difference;
#pragma unroll
        for (int j = 1; j < Columns; ++j) {
            difference = columns[j].value[i] - centroid[j];
            sum = fmaf(difference, difference, sum);
        }
        return sum;
    }
};

/// The nearest centroid so far. Centroids must come in the order of their indices.
struct NarrowSearch {
    float least[quadRows] = {INFINITY, INFINITY, INFINITY, INFINITY};
    int labels[quadRows] = {};

    template <int Columns>
    __device__ void consider(const NarrowRows<Columns>& rows, float4 centroid, int index) {
#pragma unroll
        for (int i = 0; i < quadRows; ++i) {
            const float distance = rows.distance(i, centroid);
            if (distance < least[i]) {
                least[i] = distance;
                labels[i] = index;
            }
        }
    }
};

/// A pass as one thread sees it. The pointers are to shared memory.
struct NarrowPass {
    const float4* centroids;
    const ColumnFormat* formats;
    int k;
    bool assigned;
    BlockSums changes; ///< Laid out like the pass's record in the log.
    int firstBin;      ///< The index of the first inertia bin in `changes`; 0 if this pass does not sum the inertia.
    std::uint64_t moved = 0;

    /// Applies the search's result to the sums and the inertia, and returns the rows' new labels.
    template <int Columns>
    __device__ NarrowLabels take(const PointsView& points, std::size_t row, const NarrowRows<Columns>& rows,
                                 const NarrowSearch& search) {
        const NarrowLabels after = labelsFound(search.least, search.labels, assigned, rows.labels, [&] {
            const int fields = k * wordsPerCluster(Columns, points.words);
            changes.addShared(fields + PassLog::Halt, 1);
            changes.addShared(fields + PassLog::Far, 1);
        });
        if (firstBin != 0) {
#pragma unroll
            for (int i = 0; i < quadRows; ++i) {
                if (row + i >= points.rows) break;
                const InertiaTerm term = inertiaTerm(rows.distance(i, centroids[after[i]]), points.weight(row + i));
                changes.addShared(firstBin + term.bin, static_cast<std::int64_t>(term.amount));
            }
        }
        if (!assigned || rows.labels.word != after.word)
            moved += moveChanged(
                points, Columns, formats, row, assigned, rows.labels, after,
                [&](int i, int j) { return rows.columns[j].pick(i); },
                [this](unsigned word, std::int64_t amount) { changes.addShared(static_cast<int>(word), amount); });
        return after;
    }
};

/// Numbers the warps round-robin over the blocks, so that the last, partial round of work is spread over all blocks.
__device__ inline std::size_t dealtWarp() {
    return threadIdx.x / warpLanes * gridDim.x + blockIdx.x;
}

} // namespace lloyd::cuda
