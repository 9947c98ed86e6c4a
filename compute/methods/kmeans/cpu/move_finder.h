#pragma once

#include "compute/core/pacer.h"
#include "compute/methods/kmeans/cpu/search_loops.h"

#include <span>
#include <vector>

namespace lloyd::cpu {

/// A row that changed its cluster.
struct Move {
    std::uint32_t row;
    std::uint16_t from, to;
};

/// Gives the rows in [begin, end), at most `MoveFinder::blockRows`, the labels at the start of `after`. Lists the
/// changes in `moves` and returns their count.
std::size_t takeLabels(LabelsView labels, std::size_t begin, std::size_t end, LabelsView after, Move* moves);

/// Keeps labels up to date as the centroids move, without searching again for the rows that cannot have changed.
///
/// By the triangle inequality, a pass takes no more off a row's lead than the step of its own centroid plus the longest
/// step of another. The total of those sums is a cluster's *drift*, and a label expires when that has grown by the
/// row's lead. Since a lead never counts distance past the *horizon*, centroids twice that far from a cluster's add no
/// drift.
class MoveFinder {
public:
    /// The most rows for one `relabel`.
    static constexpr std::size_t blockRows = 64 * rowAlignment;

    /// `labels` is padded like a column. It must not be changed by others meanwhile.
    /// `typicalDistance`, from a point to its centroid, only affects the speed.
    MoveFinder(const PointsView& points, LabelsView labels, int k, double typicalDistance);

    /// Every row must then be relabelled once.
    void beginPass(std::span<const float> centroids, Pacer& pacer);

    /// Lists the changes in `moves` and returns their count. Threads may work on different rows at once, each with a
    /// `scratch` of its own.
    std::size_t relabel(std::size_t begin, std::size_t end, Move* moves, Buffer<float>& scratch);

private:
    void addDrift(std::span<const float> centroids, Pacer& pacer);
    std::size_t relabelAll(std::size_t begin, std::size_t end, Move* moves);
    std::size_t relabelSome(std::size_t first, std::span<const std::int32_t> rows, Move* moves, float* packed);

    PointsView m_points;
    LabelsView m_labels;
    std::vector<float> m_centroids;
    Buffer<ShortDistance> m_expiries;
    bool m_hasExpiries = false;
    float m_horizon;
    std::vector<double> m_drift;
    std::vector<float> m_driftBelow, m_driftAbove;
};

} // namespace lloyd::cpu
