#pragma once

#include "compute/core/labels.h"
#include "compute/data/points_view.h"

#include <span>

// The vector loops that find nearest centroids. Each works on the calling thread. `begin` is a multiple of
// `rowAlignment`, and each output has room up to the next one after `end`.

namespace lloyd::cpu {

/// A bound on the relative error of a float32 squared distance, with a factor of four to spare.
constexpr float distanceError(int columns) {
    return static_cast<float>(columns + 8) * 0x1p-22F;
}

/// A distance up to 2^16, rounded down to 16 bits so that a pass has little to read.
using ShortDistance = std::uint16_t;

/// A table with a value for each cluster is padded to a multiple of this many.
constexpr std::size_t tableAlignment = 16;

/// Where a search writes each row's lead plus its cluster's base, or 0 if it has no lead. The lead is at most the
/// distance by which its centroid is nearer than the next, and than `horizon`, less what rounding could undo.
struct Leads {
    ShortDistance* out = nullptr;
    std::span<const float> bases;
    float horizon = INFINITY;
};

/// Writes the nearest centroid of each row in [begin, end) to `out`, from its start, and so too any `leads`.
void nearestCentroids(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                      LabelsView out, Leads leads = {});

/// Lists the indices of the `distances` that may not be above the limit of their row's cluster, and returns their
/// count. They and `labels` are padded like a column, and `out` has room for `rowAlignment` more.
std::size_t listNotAbove(std::span<const ShortDistance> distances, LabelsView labels, std::span<const float> limits,
                         std::int32_t* out);

/// The same for the places where two such lists of `rows` labels differ.
std::size_t listDifferent(LabelsView some, LabelsView others, std::size_t rows, std::int32_t* out);

/// Copies `rowAlignment` rows, counted from `first`, to `out`, column after column.
void packRows(const PointsView& points, std::size_t first, const std::int32_t* rows, float* out);

} // namespace lloyd::cpu
