#pragma once

#include "compute/cpu/search_loops.h"

#include <span>
#include <vector>

namespace lloyd::cpu {

/// A row that changed its cluster.
struct Move {
    std::uint32_t row;
    std::uint16_t from, to;
};

/// Keeps labels up to date as the centroids move, without searching again for the rows that cannot have changed.
///
/// By the triangle inequality, a pass takes no more off a row's lead than the sum of the two longest steps that
/// centroids made. The total of those sums is the *drift*. A label expires when the drift has grown by the row's lead.
class MoveFinder {
public:
    /// The most rows for one `relabel`.
    static constexpr std::size_t blockRows = 64 * rowAlignment;

    /// `labels` is padded like a column. It must not be changed by others meanwhile.
    MoveFinder(const PointsView& points, LabelsView labels);

    /// Every row must then be relabelled once.
    void beginPass(std::span<const float> centroids);

    /// Lists the changes in `moves` and returns their count. Threads may work on different rows at once, each with a
    /// `scratch` of its own.
    std::size_t relabel(std::size_t begin, std::size_t end, Move* moves, Buffer<float>& scratch);

private:
    std::size_t relabelAll(std::size_t begin, std::size_t end, Move* moves);
    std::size_t relabelSome(std::size_t first, std::span<const std::int32_t> rows, Move* moves, float* packed);

    PointsView m_points;
    LabelsView m_labels;
    std::vector<float> m_centroids;
    Buffer<ShortDistance> m_expiries;
    bool m_hasExpiries = false;
    double m_drift = 0;
    float m_driftBelow = 0, m_driftAbove = 0;
};

} // namespace lloyd::cpu
