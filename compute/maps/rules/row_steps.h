#pragma once

#include "compute/data/points_view.h"

// A map works on its own row-major copy of the points, since it reads rows in no order. Rows are `pitch` floats apart,
// a multiple of four, and are padded with zeros. Each step here is called once for every item of a range.

namespace lloyd::maps {

/// A place on the map.
struct alignas(8) Spot {
    float x, y;
};

/// Copies a row of `points`.
struct CopyRow {
    PointsView points;
    float* rows;
    int pitch;

    /// For the cosine metric, and otherwise null: `value * scale + origins[column]` is proportional to the user's
    /// value. Rows are then scaled to length 1. A row of zeros points along one further column, at right angles to all
    /// others.
    const float* origins;
    float scale;

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        float* out = rows + row * pitch;
        for (int j = 0; j < pitch; ++j) out[j] = j < points.columns ? points.at(row, j) : 0;
        if (!origins) return;
        float largest = 0, squares = 0;
        for (int j = 0; j < points.columns; ++j) {
            out[j] = out[j] * scale + origins[j];
            if (fabsf(out[j]) > largest) largest = fabsf(out[j]);
        }
        if (largest == 0) {
            out[points.columns] = 1;
            return;
        }
        for (int j = 0; j < points.columns; ++j) squares += (out[j] / largest) * (out[j] / largest);
        const float length = sqrtf(squares) * largest;
        for (int j = 0; j < points.columns; ++j) out[j] /= length;
    }
};

/// Writes one value of the mean of a group of rows. Group g is `members[starts[g]]` up to `members[starts[g + 1]]`.
struct AverageRows {
    const float* rows;
    int pitch;
    const std::uint32_t *members, *starts;
    float* means;

    LLOYD_PORTABLE void operator()(std::size_t item) const {
        const std::size_t group = item / pitch, column = item % pitch;
        float sum = 0;
        for (std::uint32_t i = starts[group]; i < starts[group + 1]; ++i)
            sum += rows[std::size_t{members[i]} * pitch + column];
        means[item] = sum / static_cast<float>(starts[group + 1] - starts[group]);
    }
};

/// Projects a row on a plane.
struct ProjectRow {
    const float* rows;
    int pitch;
    const float* plane; ///< Three rows: its origin and its two directions.
    Spot* spots;

    LLOYD_PORTABLE void operator()(std::size_t row) const {
        Spot spot{0, 0};
        for (int j = 0; j < pitch; ++j) {
            const float value = rows[row * pitch + j] - plane[j];
            spot.x += value * plane[pitch + j];
            spot.y += value * plane[2 * pitch + j];
        }
        spots[row] = spot;
    }
};

} // namespace lloyd::maps
