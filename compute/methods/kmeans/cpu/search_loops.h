#pragma once

#include "compute/core/labels.h"
#include "compute/data/points_view.h"

#include <span>

// The SIMD loops that find nearest centroids. Each works on the calling thread. `begin` is a multiple of
// `rowAlignment`, and each output must have room up to `end` rounded up to such a multiple.

namespace lloyd::cpu {

/// A bound on the relative error of a float32 squared distance, with a factor of four to spare.
constexpr float distanceError(int columns) {
    return static_cast<float>(columns + 8) * 0x1p-22F;
}

/// A distance up to 2^16, rounded down to 16 bits so that a pass has little to read.
using ShortDistance = std::uint16_t;

/// Per-cluster lookup tables are padded to a multiple of this many entries.
constexpr std::size_t tableAlignment = 16;

/// A search writes to `out` each row's lead plus its cluster's entry in `bases`, or 0 if the row has no lead. The lead
/// is a lower bound, safe against rounding, on how much nearer the row's centroid is than the runner-up or `horizon`.
struct Leads {
    ShortDistance* out = nullptr;
    std::span<const float> bases;
    float horizon = INFINITY;
};

/// Writes the nearest centroid of each row in [begin, end) to `out`, and any `leads`. Both are indexed from `begin`.
void nearestCentroids(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                      LabelsView out, Leads leads = {});

/// Lists the indices of the `distances` that might not exceed the limit of their row's cluster, and returns their
/// count. `distances` and `labels` are padded like a column, and `out` needs room for `rowAlignment` extra entries.
std::size_t listNotAbove(std::span<const ShortDistance> distances, LabelsView labels, std::span<const float> limits,
                         std::int32_t* out);

/// Lists the indices at which two padded arrays of `rows` labels differ, and returns their count.
std::size_t listDifferent(LabelsView some, LabelsView others, std::size_t rows, std::int32_t* out);

/// Gathering one row costs about as much as this many distances.
constexpr std::size_t gatheringCost = 36;

/// Gathers the `rowAlignment` rows `first + rows[i]` into `out`, in column-major order.
void packRows(const PointsView& points, std::size_t first, const std::int32_t* rows, float* out);

} // namespace lloyd::cpu
