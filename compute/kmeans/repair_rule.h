#pragma once

#include "compute/core/float_bits.h"
#include "compute/data/points_view.h"

#include <cstdint>

namespace lloyd {

/// Ranks the points that an empty cluster might take: the bits of the squared distance above the inverted row index.
/// So the greatest key is the farthest point, the earliest among equals. 0 means none.
using RepairKey = std::uint64_t;

constexpr std::size_t rowOfKey(RepairKey key) {
    return static_cast<std::uint32_t>(~key);
}

/// Points are considered from the farthest down. `ceiling` is the distance of the last one, and `passedOver` lists
/// those so far that were exactly that far, so that their duplicates are left out as well.
struct RepairRule {
    const float* passedOver;
    int passedOverCount;
    float ceiling;

    /// The key of a row at `distance` from its centroid; or 0 if it has no weight, sits on it, or has had its turn.
    LLOYD_PORTABLE RepairKey keyOf(const PointsView& points, std::size_t row, float distance) const {
        if (distance == 0 || distance > ceiling || points.weight(row) == 0) return 0;
        if (distance == ceiling)
            for (int i = 0; i < passedOverCount; ++i)
                if (points.isAt(row, passedOver + static_cast<std::size_t>(i) * points.columns)) return 0;
        return RepairKey{floatBits(distance)} << 32 | static_cast<std::uint32_t>(~row);
    }
};

} // namespace lloyd
