#pragma once

#include "compute/core/limits.h"
#include "compute/data/points_view.h"

#include <span>

// The SIMD loops of `RoundedSearch`, whose points are 16-bit integers. Each works on the calling thread.

namespace lloyd::cpu {

/// Two neighbouring coordinates of a rounded point, the first in the low half.
using Pair = std::int32_t;

constexpr Pair pairOf(int first, int second) {
    return static_cast<Pair>(static_cast<std::uint16_t>(first) | static_cast<std::uint32_t>(second) << 16);
}

/// A rounded point is padded with zeros to a multiple of this many pairs.
constexpr std::size_t pairAlignment = 16;

/// Rounded points lie this near the origin, give or take their rounding. So a product of two fits 31 bits, as does
/// half of a squared distance, and a distance fits 16.
constexpr float roundedRadius = 32'600;
static_assert(maxColumns <= 1 << 14, "A length must stay below 2^15: rounding adds up to 64, and its test errs by 16.");

/// A distance between rounded points. All but `unbounded` are rounded down, by less than `boundError`.
using Bound = std::uint16_t;
constexpr Bound unbounded = 0xffff;
constexpr int boundError = 3;

/// Lists of bounds are padded to a multiple of this many.
constexpr std::size_t boundAlignment = 32;

/// Centroids are compared with `batchRows` rows in panels of this many, which are stored pair by pair.
constexpr std::size_t panelCentroids = 32, batchRows = 32;

/// Rounded points, one after another.
struct RoundedView {
    Pair* pairs = nullptr;
    std::int32_t* halfSquares = nullptr; ///< Half of each point's squared length, rounded down.
    std::size_t used = 0;                ///< The pairs of a point that are not padding.
    std::size_t stride = 0;

    Pair* at(std::size_t index) const { return pairs + index * stride; }
};

/// In place of the half square of a row that does not lie within `roundedRadius`.
constexpr std::int32_t outsideRow = -1;

/// The most rows for one `roundRows`.
constexpr std::size_t roundedTogether = 4 * rowAlignment;

/// Multiplies the rows in [begin, end) by `scale`, and rounds them into `out`. Returns the farthest that rounding moved
/// one that is not outside. `begin` is a multiple of `rowAlignment`.
float roundRows(const PointsView& points, std::size_t begin, std::size_t end, float scale, RoundedView out);

/// Writes the distance from one row to each of `clusters` to `out`.
void measureSome(const RoundedView& rows, std::size_t row, const RoundedView& centroids,
                 std::span<const std::uint16_t> clusters, Bound* out);

/// Writes the distances from each of `batch`, which is at most `batchRows` rows, to `count` centroids in `panels`.
/// `count` is a multiple of `panelCentroids`, and a row's distances start `outStride` after those of the row before.
void measureAll(const RoundedView& rows, std::span<const std::uint32_t> batch, const Pair* panels,
                const std::int32_t* halfSquares, std::size_t count, Bound* out, std::size_t outStride);

/// Returns the index of the first least of `bounds`.
std::size_t indexOfLeast(std::span<const Bound> bounds);

/// Sets `out[g]` to the least of `distances[g]`, `distances[g + out.size()]` and so on. Returns the least of all.
Bound foldBounds(std::span<const Bound> distances, std::span<Bound> out);

/// For each of `count` rows, takes `steps` off its bounds, stopping at 0, and writes the least that is left.
void lowerBounds(Bound* bounds, std::size_t count, std::span<const Bound> steps, Bound* least);

/// Lists the indices of the `bounds` that do not exceed `limit`, and returns their count.
std::size_t listWithin(std::span<const Bound> bounds, Bound limit, std::uint16_t* out);

} // namespace lloyd::cpu
