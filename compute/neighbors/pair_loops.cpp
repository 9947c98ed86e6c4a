#include "compute/neighbors/pair_loops.h"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/neighbors/pair_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

/// The number of rows whose sums are kept in registers together.
constexpr std::size_t rowGroup = 4;

/// The tables' columns are processed this many at a time, so that a block's share of them stays in the L1 cache.
constexpr int depthStep = 32;

constexpr std::size_t lineFloats = 16;

/// These two are the SIMD forms of `addToCell` and `finishCell`.
template <Metric Kind>
HWY_INLINE Floats addToCells(Floats sum, Floats a, Floats b) {
    if constexpr (Kind == Metric::L1) return hn::Add(sum, hn::Abs(hn::Sub(a, b)));
    return Kind == Metric::Dot ? fused(a, b, sum) : addSquare(sum, a, b);
}

template <Metric Kind>
HWY_INLINE Floats finishCells(Floats sum, float scale) {
    if constexpr (Kind == Metric::Cosine)
        return hn::IfThenElse(hn::Gt(sum, hn::Set(floats, zeroRowSquare)), hn::Set(floats, 1),
                              hn::Min(hn::Mul(hn::Set(floats, 0.5F), sum), hn::Set(floats, 2)));
    return hn::Mul(Kind == Metric::Euclidean ? hn::Sqrt(sum) : sum, hn::Set(floats, scale));
}

/// Accumulates the tables' columns [from, to) into `rowGroup` rows of `cells`, `unroll` vectors wide.
template <Metric Kind>
HWY_INLINE void advance(const PairView& view, const std::size_t (&rows)[rowGroup], std::size_t column, int from, int to,
                        float* cells) {
    Floats sums[rowGroup][unroll];
    for (std::size_t r = 0; r < rowGroup; ++r)
        for (std::size_t u = 0; u < unroll; ++u)
            sums[r][u] = from == 0 ? hn::Zero(floats) : hn::Load(floats, cells + r * pairBlockSide + u * lanes);
    const float* left = view.first.column(from);
    const float* right = view.second.column(from) + column;
    for (int j = from; j < to; ++j, left += view.first.stride, right += view.second.stride) {
        for (std::size_t r = 0; r < rowGroup; ++r) {
            const Floats a = hn::Set(floats, left[rows[r]]);
            for (std::size_t u = 0; u < unroll; ++u)
                sums[r][u] = addToCells<Kind>(sums[r][u], a, hn::Load(floats, right + u * lanes));
        }
    }
    const bool last = to == view.first.columns;
    for (std::size_t r = 0; r < rowGroup; ++r)
        for (std::size_t u = 0; u < unroll; ++u)
            hn::Store(last ? finishCells<Kind>(sums[r][u], view.scale) : sums[r][u], floats,
                      cells + r * pairBlockSide + u * lanes);
}

template <Metric Kind>
HWY_NOINLINE void computeBlockFor(const PairView view, const Tile block, float* out, std::size_t pitch) {
    HWY_ALIGN float cells[pairBlockSide * pairBlockSide];
    for (int from = 0; from < view.first.columns; from += depthStep) {
        const int to = std::min(from + depthStep, view.first.columns);
        for (std::size_t row = 0; row < block.rows; row += rowGroup) {
            std::size_t rows[rowGroup];
            for (std::size_t r = 0; r < rowGroup; ++r) rows[r] = block.firstRow + std::min(row + r, block.rows - 1);
            // The rows of `out` lie too far apart for the hardware prefetcher.
            for (std::size_t r = row; from == 0 && r < std::min(row + rowGroup, block.rows); ++r)
                for (std::size_t column = 0; column < block.columns; column += lineFloats)
                    __builtin_prefetch(out + r * pitch + column, 1, 2);
            for (std::size_t column = 0; column < block.columns; column += unroll * lanes)
                advance<Kind>(view, rows, block.firstColumn + column, from, to, cells + row * pairBlockSide + column);
        }
    }
    for (std::size_t row = 0; row < block.rows; ++row)
        std::copy_n(cells + row * pairBlockSide, block.columns, out + row * pitch);
}

void computeBlock(const PairView& view, const Tile& block, float* out, std::size_t pitch) {
    withMetric(view.metric, [&]<Metric Kind> { computeBlockFor<Kind>(view, block, out, pitch); });
}

std::size_t findBelow(std::span<const float> cells, std::size_t first, float limit) {
    const Floats limits = hn::Set(floats, limit);
    const auto below = [&](std::size_t i) {
        return hn::Lt(hn::LoadU(floats, cells.data() + first + i * lanes), limits);
    };
    if (first < cells.size() && cells[first] < limit) return first;
    while (first + 4 * lanes <= cells.size() &&
           hn::AllFalse(floats, hn::Or(hn::Or(below(0), below(1)), hn::Or(below(2), below(3)))))
        first += 4 * lanes;
    for (; first + lanes <= cells.size(); first += lanes)
        if (!hn::AllFalse(floats, below(0)))
            return first + static_cast<std::size_t>(hn::FindFirstTrue(floats, below(0)));
    while (first < cells.size() && cells[first] >= limit) ++first;
    return first;
}

void sumRoots(const PointsView& points, std::size_t first, std::size_t begin, std::size_t end, float* sums) {
    for (std::size_t offset = 0; offset < rowAlignment; offset += unroll * lanes) {
        Floats partial[unroll];
        for (Floats& sum : partial) sum = hn::Zero(floats);
        for (std::size_t other = begin; other < end; ++other) {
            Floats squares[unroll];
            for (Floats& sum : squares) sum = hn::Zero(floats);
            const float* column = points.values;
            for (int j = 0; j < points.columns; ++j, column += points.stride)
                for (std::size_t u = 0; u < unroll; ++u)
                    squares[u] = addSquare(squares[u], hn::Load(floats, column + first + offset + u * lanes),
                                           hn::Set(floats, column[other]));
            for (std::size_t u = 0; u < unroll; ++u) partial[u] = hn::Add(partial[u], hn::Sqrt(squares[u]));
        }
        for (std::size_t u = 0; u < unroll; ++u) hn::StoreU(partial[u], floats, sums + offset + u * lanes);
    }
}

const char* targetName() {
    if constexpr (HWY_TARGET < HWY_AVX2) return "AVX-512";
    return HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 ? "no vector instructions"
                                                                : hwy::TargetName(HWY_TARGET);
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(computeBlock);
HWY_EXPORT(findBelow);
HWY_EXPORT(sumRoots);
HWY_EXPORT(targetName);

void computePairBlock(const PairView& view, const Tile& block, float* out, std::size_t pitch) {
    HWY_DYNAMIC_DISPATCH(computeBlock)(view, block, out, pitch);
}

std::size_t nextBelow(std::span<const float> cells, std::size_t first, float limit) {
    return HWY_DYNAMIC_DISPATCH(findBelow)(cells, first, limit);
}

std::string instructionSet() {
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

void sumDistances(const PointsView& points, std::size_t first, std::size_t begin, std::size_t end, float* sums) {
    HWY_DYNAMIC_DISPATCH(sumRoots)(points, first, begin, end, sums);
}

} // namespace lloyd::cpu
#endif
