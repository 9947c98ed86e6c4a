#pragma once

#include "compute/methods/kmeans/cuda/kernels/narrow_pass.cuh"
#include "compute/methods/kmeans/cuda/kernels/spatial_sort.h"

// A pass over sorted tiles, in which a warp first rules out the centroids that cannot be nearest anywhere in a tile's
// box. It computes the least and the greatest distance to the box by the same operations as a row's distance. Each of
// those rounds monotonically, so every row's computed distance lies between the two, and no margin is needed.

namespace lloyd::cuda {

static_assert(SortedTiles::rowsEach == warpLanes * quadRows);

template <int Columns, bool Greatest>
__device__ float distanceToBox(const TileBox& box, float4 packed) {
    const float centroid[4] = {packed.x, packed.y, packed.z, packed.w};
    float sum = 0;
#pragma unroll
    for (int j = 0; j < Columns; ++j) {
        const float below = box.low[j] - centroid[j], above = centroid[j] - box.high[j];
        const float difference = Greatest ? fminf(below, above) : fmaxf(fmaxf(below, above), 0);
        sum = fmaf(difference, difference, sum);
    }
    return sum;
}

/// The centroids that may be nearest to some row of a tile.
struct TileCandidates {
    unsigned bits = 0; ///< Lane w holds the bits of centroids 32 w to 32 w + 31.
    int owner = -1;    ///< The only candidate, if that settles every row's label; otherwise -1.
};

template <int Columns>
__device__ TileCandidates candidatesFor(const TileBox& box, const NarrowPass& pass) {
    float bound = INFINITY;
    for (int c = laneInWarp(); c < pass.k; c += warpLanes)
        bound = fminf(bound, distanceToBox<Columns, true>(box, pass.centroids[c]));
    bound = warpMin(bound);

    TileCandidates found;
    int count = 0;
    for (int first = 0; first < pass.k; first += warpLanes) {
        const int c = first + laneInWarp();
        const unsigned bits =
            __ballot_sync(wholeWarp, c < pass.k && distanceToBox<Columns, false>(box, pass.centroids[c]) <= bound);
        if (laneInWarp() == first / warpLanes) found.bits = bits;
        if (bits != 0) found.owner = first + __ffs(static_cast<int>(bits)) - 1;
        count += __popc(bits);
    }
    if (count > 1 || bound > farDistance) found.owner = -1;
    return found;
}

/// A warp has the same tiles in every pass. It keeps `labels`, which are in the original order, up to date too.
template <int Columns>
__device__ void assignTiles(PointsView points, LabelsView labels, const SortedTiles& tiles, NarrowPass& pass) {
    points.values = tiles.values;
    points.weights = tiles.weights;
    const LabelsView sortedLabels{tiles.labels};
    for (std::size_t tile = dealtWarp(); tile * SortedTiles::rowsEach < points.rows;
         tile += threadsInGrid() / warpLanes) {
        const int ownerBefore = pass.assigned ? tiles.owners[tile] : -1;
        const TileBox box = tiles.boxes[tile];
        const TileCandidates candidates = candidatesFor<Columns>(box, pass);
        if (candidates.owner >= 0 && candidates.owner == ownerBefore && pass.firstBin == 0) continue;
        __syncwarp();
        if (laneInWarp() == 0) tiles.owners[tile] = static_cast<std::int16_t>(candidates.owner);

        const std::size_t first = tile * SortedTiles::rowsEach, row = first + quadRows * laneInWarp();
        const bool real = row < points.rows;
        NarrowRows<Columns> rows{};
        if (real) rows = NarrowRows<Columns>::load(points, sortedLabels, row);
        NarrowSearch search;
        for (unsigned words = __ballot_sync(wholeWarp, candidates.bits != 0); words != 0; words &= words - 1) {
            const int word = __ffs(static_cast<int>(words)) - 1;
            for (unsigned bits = __shfl_sync(wholeWarp, candidates.bits, word); bits != 0; bits &= bits - 1) {
                const int c = word * warpLanes + __ffs(static_cast<int>(bits)) - 1;
                search.consider(rows, pass.centroids[c], c);
            }
        }
        if (real) {
            const NarrowLabels after = pass.take(points, row, rows, search);
            if (!pass.assigned || after.word != rows.labels.word) {
                NarrowLabels::at(sortedLabels, row) = after;
                const uint4 four = __ldg(reinterpret_cast<const uint4*>(tiles.origins + row));
                const std::uint32_t origins[quadRows] = {four.x, four.y, four.z, four.w};
#pragma unroll
                for (int i = 0; i < quadRows; ++i)
                    if (row + i < points.rows && (!pass.assigned || after[i] != rows.labels[i]))
                        labels.bytes[origins[i]] = static_cast<std::uint8_t>(after[i]);
            }
        }
        __syncwarp();
    }
}

} // namespace lloyd::cuda
