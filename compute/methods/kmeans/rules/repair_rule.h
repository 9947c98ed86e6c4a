#pragma once

#include "compute/data/points_view.h"

namespace lloyd {

/// A point that an empty cluster might take.
struct FarPoint {
    double distance = 0; ///< The squared distance to its centroid. 0 means that there is no such point.
    std::uint32_t row = 0;
    int label = 0;
    std::uint32_t weight = 0;

    /// Whether this point is farther than `other`, or equally far and in an earlier row.
    LLOYD_PORTABLE bool comesBefore(const FarPoint& other) const {
        return distance > other.distance || (distance == other.distance && row < other.row);
    }
};

/// The farthest point of a group of rows, and the distance of the second farthest.
struct FarGroup {
    FarPoint first;
    double runnerUp = 0;

    LLOYD_PORTABLE FarGroup& add(const FarGroup& other) {
        const double lesser = other.first.distance < first.distance ? other.first.distance : first.distance;
        if (other.runnerUp > runnerUp) runnerUp = other.runnerUp;
        if (lesser > runnerUp) runnerUp = lesser;
        if (other.first.comesBefore(first)) first = other.first;
        return *this;
    }
};

/// The order in which points are offered to empty clusters: farthest first, measured in double, since in float32 all
/// points are equally far from a distant start. `ceiling` is the distance of the last point considered. `passedOver`
/// lists the points already considered at exactly that distance, so that their duplicates are left out as well.
struct RepairRule {
    const float* passedOver;
    int passedOverCount;
    double ceiling;

    /// Returns the row as a candidate, or an empty one if it has no weight, sits on its centroid or was already
    /// considered. `distance` is the row's `preciseDistance` to its centroid.
    LLOYD_PORTABLE FarPoint rank(const PointsView& points, std::size_t row, int label, double distance) const {
        if (distance > ceiling || points.weight(row) == 0) return {};
        if (distance == ceiling)
            for (int i = 0; i < passedOverCount; ++i)
                if (points.isAt(row, passedOver + static_cast<std::size_t>(i) * points.columns)) return {};
        return {distance, static_cast<std::uint32_t>(row), label, points.weight(row)};
    }
};

} // namespace lloyd
