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

/// Copies the labels at the start of `after` to the rows in [begin, end), at most `MoveFinder::blockRows` of them.
/// Lists the changes in `moves` and returns their count.
std::size_t takeLabels(LabelsView labels, std::size_t begin, std::size_t end, LabelsView after, Move* moves);

/// Keeps labels up to date as the centroids move, and skips the rows whose label cannot have changed.
///
/// A row's *lead* is how much nearer its centroid is than the runner-up. By the triangle inequality, a pass shrinks it
/// by at most the step of its own centroid plus the longest step of another. A cluster's *drift* is the running total
/// of that bound, and a label expires when the drift has grown by the row's lead. Leads ignore distance past the
/// *horizon*, so a centroid that is twice as far as that from a cluster's own adds no drift.
class MoveFinder {
public:
    /// The most rows for one `relabel`.
    static constexpr std::size_t blockRows = 64 * rowAlignment;

    /// `labels` is padded like a column, and nothing else may change it while this object lives. `typicalDistance`,
    /// from a point to its centroid, affects only the speed.
    MoveFinder(const PointsView& points, LabelsView labels, int k, double typicalDistance);

    /// Starts a pass with new centroids. `relabel` must then be called once for every row.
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
