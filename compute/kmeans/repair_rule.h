#pragma once

#include "compute/data/points_view.h"

namespace lloyd {

/// A point that an empty cluster might take.
struct FarPoint {
    double distance = 0; ///< Squared, to its centroid. 0 means that there is no such point.
    std::uint32_t row = 0;
    int label = 0;

    /// Becomes `other` if that is farther, or as far and earlier.
    LLOYD_PORTABLE FarPoint& keepFarther(const FarPoint& other) {
        if (other.distance > distance || (other.distance == distance && other.row < row)) *this = other;
        return *this;
    }
};

/// Points are considered from the farthest down, in double: in float32, all are equally far from a distant start.
/// `ceiling` is the distance of the last one, and `passedOver` lists those so far that were exactly that far, so that
/// their duplicates are left out as well.
struct RepairRule {
    const float* centroids;
    const float* passedOver;
    int passedOverCount;
    double ceiling;

    /// Nothing for a row that has no weight, sits on its centroid, or has had its turn.
    LLOYD_PORTABLE FarPoint rank(const PointsView& points, std::size_t row, int label) const {
        return rank(points, row, label,
                    points.preciseDistance(row, [&](int j) { return centroids[label * points.columns + j]; }));
    }

    LLOYD_PORTABLE FarPoint rank(const PointsView& points, std::size_t row, int label, double distance) const {
        if (distance > ceiling || points.weight(row) == 0) return {};
        if (distance == ceiling)
            for (int i = 0; i < passedOverCount; ++i)
                if (points.isAt(row, passedOver + static_cast<std::size_t>(i) * points.columns)) return {};
        return {distance, static_cast<std::uint32_t>(row), label};
    }
};

} // namespace lloyd
