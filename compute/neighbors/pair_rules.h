#pragma once

#include "compute/core/float_bits.h"
#include "compute/data/points_view.h"

#include <lloyd/distances.h>

// This file defines a cell of a distance matrix, to the bit. Starting from 0, each column in order adds |a - b|, or by
// fused multiply-add (a - b)² or a b; `finishCell` then turns the sum into the cell.
//
// For cosine the rows have length 1, where 1 - cos is half the squared distance. That form is never negative, is
// exactly 0 between equal rows, and keeps the digits of small angles.

namespace lloyd {

/// Under cosine, a row of zeros cannot be normalized, so it is placed at this coordinate on the first axis. A squared
/// distance above `zeroRowSquare` then shows that exactly one of two rows is such a row.
constexpr double zeroRowPlace = 8;
constexpr float zeroRowSquare = 16;

/// Two tables as a backend's loops see them.
struct PairView {
    PointsView first, second; ///< The rows of `first` are the matrix's rows; those of `second` are its columns.
    Metric metric = Metric::Euclidean;
    float scale = 1; ///< A power of two that each cell is multiplied by.
};

template <Metric Kind>
LLOYD_PORTABLE float addToCell(float sum, float a, float b) {
    if constexpr (Kind == Metric::L1) return sum + fabsf(a - b);
    return Kind == Metric::Dot ? fmaf(a, b, sum) : fmaf(a - b, a - b, sum);
}

template <Metric Kind>
LLOYD_PORTABLE float finishCell(float sum, float scale) {
    if constexpr (Kind == Metric::Cosine) return sum > zeroRowSquare ? 1 : fminf(0.5F * sum, 2);
    return (Kind == Metric::Euclidean ? sqrtf(sum) : sum) * scale;
}

/// Calls `work.template operator()<Kind>()` with the metric as a constant.
template <typename Work>
void withMetric(Metric metric, Work work) {
    switch (metric) {
    case Metric::L1: return work.template operator()<Metric::L1>();
    case Metric::Euclidean: return work.template operator()<Metric::Euclidean>();
    case Metric::Cosine: return work.template operator()<Metric::Cosine>();
    case Metric::Dot: return work.template operator()<Metric::Dot>();
    }
}

/// A cell and its column packed into one integer, so that a smaller rank is a nearer neighbour.
using Rank = std::uint64_t;

constexpr std::uint32_t signBit = 0x80000000;

LLOYD_PORTABLE inline Rank rankOf(float cell, std::size_t column, Metric metric) {
    const std::uint32_t bits = floatBits(metric == Metric::Dot ? -cell : cell);
    return Rank{(bits & signBit) != 0 ? ~bits : bits | signBit} << 32 | column;
}

/// The cell of a rank, which under `Dot` is still negated.
LLOYD_PORTABLE inline float orderedCell(Rank rank) {
    const auto ordered = static_cast<std::uint32_t>(rank >> 32);
    const std::uint32_t bits = (ordered & signBit) != 0 ? ordered & ~signBit : ~ordered;
    float cell = 0;
    memcpy(&cell, &bits, sizeof cell);
    return cell;
}

} // namespace lloyd
