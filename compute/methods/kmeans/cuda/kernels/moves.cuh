#pragma once

#include "compute/cuda/device/block_sums.cuh"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

// Code shared by the narrow and the wide kernels. A thread works on a quad: four consecutive rows, one 16-byte load.

namespace lloyd::cuda {

constexpr int quadRows = 4;

__device__ inline std::int64_t deviceClock() {
    std::int64_t nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    return nanoseconds;
}

/// Calls `visit(row)` with the first row of each of this thread's quads. `thread` is its index in the grid's order.
///
/// The warp reconverges after each quad. Otherwise the lanes that had no point to move would run ahead, and the warp
/// would stay diverged for the rest of the pass.
template <typename Visit>
__device__ void forEachQuad(std::size_t thread, RowRange range, Visit visit) {
    const std::size_t offset = std::size_t{quadRows} * laneInWarp();
    for (std::size_t first = range.begin + thread * quadRows - offset; first < range.end;
         first += threadsInGrid() * quadRows) {
        if (first + offset < range.end) visit(first + offset);
        __syncwarp();
    }
}

struct Quad {
    float value[quadRows];

    __device__ static Quad load(const float* aligned) {
        const float4 loaded = __ldg(reinterpret_cast<const float4*>(aligned));
        return {{loaded.x, loaded.y, loaded.z, loaded.w}};
    }

    /// Selects by a run-time index. Plain indexing would put the array in local memory.
    __device__ float pick(int i) const {
        return i < 2 ? (i == 0 ? value[0] : value[1]) : (i == 2 ? value[2] : value[3]);
    }
};

/// Four labels in one word, as they lie in memory.
template <typename Label>
struct LabelQuad {
    using Word = std::conditional_t<sizeof(Label) == 1, std::uint32_t, std::uint64_t>;
    static constexpr int bits = 8 * sizeof(Label);
    Word word;

    __device__ static LabelQuad of(const int (&labels)[quadRows]) {
        Word packed = 0;
        for (int i = 0; i < quadRows; ++i) packed |= static_cast<Word>(labels[i]) << i * bits;
        return {packed};
    }
    __device__ static LabelQuad& at(LabelsView labels, std::size_t row) {
        return reinterpret_cast<LabelQuad*>(labels.bytes)[row / quadRows];
    }
    __device__ int operator[](int i) const { return static_cast<Label>(word >> i * bits); }
};

/// The labels of four rows, given what the search in float32 found. Rows beyond `farDistance` are left unsettled (see
/// `PassLog`), and `noteFar()` is called if there are any.
template <typename Label, typename NoteFar>
__device__ LabelQuad<Label> labelsFound(const float (&least)[quadRows], const int (&labels)[quadRows], bool assigned,
                                        LabelQuad<Label> before, NoteFar noteFar) {
    using Word = typename LabelQuad<Label>::Word;
    auto quad = LabelQuad<Label>::of(labels);
    if (fmaxf(fmaxf(least[0], least[1]), fmaxf(least[2], least[3])) <= farDistance) return quad;
    noteFar();
#pragma unroll
    for (int i = 0; i < quadRows; ++i)
        if (assigned && least[i] > farDistance) quad.word ^= static_cast<Word>(quad[i] ^ before[i]) << i * quad.bits;
    return quad;
}

/// Moves each row of a quad whose label changed from its old cluster's sums to the new one's, and returns the
/// contribution to `Pass::moved`. `valueAt(i, column)` gives a coordinate of row i, and `add` takes a word's index and
/// an amount.
template <typename Label, typename ValueAt, typename Add>
__device__ std::uint64_t moveChanged(const PointsView& points, int columns, const ColumnFormat* formats,
                                     std::size_t row, bool assigned, LabelQuad<Label> before, LabelQuad<Label> after,
                                     ValueAt valueAt, Add add) {
    const auto real = static_cast<int>(min(points.rows - row, std::size_t{quadRows}));
    unsigned changed = assigned ? 0 : 15;
    for (int i = 0; i < quadRows; ++i)
        if (before[i] != after[i]) changed |= 1U << i;
    changed &= (1U << real) - 1;

    // Looping over the set bits keeps the lanes in step, whichever of their four rows changed.
    std::uint64_t moved = 0;
    const auto moveAll = [&](int words, bool leaving) {
        const auto stride = static_cast<unsigned>(wordsPerCluster(columns, words));
#pragma unroll 1
        for (; changed != 0; changed &= changed - 1) {
            const int i = __ffs(static_cast<int>(changed)) - 1;
            const unsigned source = before[i] * stride, target = after[i] * stride;
            const auto transfer = [&](int word, std::int64_t amount) {
                add(target + word, amount);
                if (leaving) add(source + word, -amount);
            };
            const std::uint32_t weight = points.weight(row + i);
            moved += max(weight, 1U);
            transfer(0, weight);
#pragma unroll 4
            for (int j = 0; j < columns; ++j)
                forEachTerm(formats[j], j, columns, words, valueAt(i, j), weight, transfer);
        }
    };
    // The usual case is compiled separately, without branches, which halves its length.
    if (points.words == 1 && assigned)
        moveAll(1, true);
    else
        moveAll(points.words, assigned);
    return moved;
}

} // namespace lloyd::cuda
