#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"
#include "compute/methods/kmeans/cpu/rounded_loops.h"

#include <vector>

namespace lloyd::cpu {

/// Points that are scaled and rounded to 16-bit integers. Distances between them take integer products alone, and by
/// the triangle inequality differ from the true ones by no more than rounding moved the two points.
class RoundedPoints {
public:
    static std::size_t bytesFor(std::size_t count, int columns);

    const RoundedView& view() const { return m_view; }

    /// The farthest that rounding moved a point.
    float error() const { return m_error; }

protected:
    RoundedPoints(std::size_t count, int columns);

    Buffer<Pair> m_pairs;
    Buffer<std::int32_t> m_halfSquares;
    RoundedView m_view;
    float m_error = 0;
};

/// Rows at a scale that puts nearly all of them within `roundedRadius`. The others are left out, so that a few outliers
/// do not cost the rest their digits.
class RoundedRows : public RoundedPoints {
public:
    RoundedRows(const PointsView& points, Pacer& pacer);

    float scale() const { return m_scale; }
    bool isOutside(std::size_t row) const { return m_halfSquares[row] == outsideRow; }

private:
    float m_scale;
};

/// Centroids at the rows' scale. One that lies outside is first drawn in to `roundedRadius`, which brings it nearer to
/// every row: its distances can rule it out, but not make it the nearest.
class RoundedCentroids : public RoundedPoints {
public:
    RoundedCentroids(int k, int columns);

    void moveTo(std::span<const float> centroids, float scale, Pacer& pacer);

    bool isDrawnIn(std::size_t cluster) const { return m_moves[cluster].drawnIn; }

    /// How far the last `moveTo` moved a rounded centroid, rounded up.
    Bound step(std::size_t cluster) const { return m_moves[cluster].step; }

    /// The same points for `measureAll`, with zeros to fill the last panel.
    const Pair* panels() const { return m_panels.data(); }

private:
    struct Move {
        Bound step = 0;
        bool drawnIn = false;
        float error = 0;
    };

    Move move(std::size_t cluster, std::span<const float> centroid, float scale);

    Buffer<Pair> m_panels;
    std::vector<Move> m_moves;
};

} // namespace lloyd::cpu
