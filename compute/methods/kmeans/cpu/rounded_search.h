#pragma once

#include "compute/methods/kmeans/cpu/close_calls.h"
#include "compute/methods/kmeans/cpu/rounded_points.h"

#include <tbb/enumerable_thread_specific.h>

namespace lloyd::cpu {

/// Keeps the labels of wide rows up to date as the centroids move, with few float32 distances.
///
/// It works on rounded points. A row keeps an upper bound on the distance to its own centroid, and a lower bound for
/// each *group* of the others. When centroids move, the bounds give way by as much, and only the groups that may have
/// come too near are measured again: Elkan's idea, with groups as in Yinyang k-means. A group is one centroid unless
/// there are more centroids than columns, so the bounds never take more room than the rounded rows.
///
/// A centroid is ruled out only if it is farther than another by a *margin* that covers all rounding, that of float32
/// distances included. Where more than one is left, those distances decide, so labels are those of `nearestCentroids`.
class RoundedSearch {
public:
    /// Whether this search is likely to be the quickest, and memory has room for it.
    static bool suits(const PointsView& points, int k);

    RoundedSearch(const PointsView& points, int k, Pacer& pacer);

    /// Returns every row's nearest centroid, padded like a column and valid until the next call.
    LabelsView search(std::span<const float> centroids, Pacer& pacer);

    /// Whether the last search left so many rows to float32 that a plain one would have been as quick.
    bool isTooCoarse() const { return m_tooCoarse; }

private:
    /// What one thread needs for a block of rows.
    struct Scratch {
        std::size_t first = 0; ///< The block's first row.
        std::vector<std::uint32_t> afresh;
        std::vector<std::uint16_t> open, clusters;
        std::vector<Bound> least, distances, matrix;
        CloseCalls closeCalls;

        // These two are for all of the thread's blocks in a pass.
        std::vector<std::size_t> unknown; ///< Rows that need a plain search.
        std::size_t rivals = 0;           ///< How many were in the close calls.
    };

    void beginPass(std::span<const float> centroids, Pacer& pacer);
    void followRows(std::size_t begin, std::size_t end, Scratch& scratch);
    void measureAfresh(std::span<const std::uint32_t> batch, Scratch& scratch);
    bool measureOpenGroups(std::size_t row, Bound own, std::size_t mostGroups, Scratch& scratch);
    void leaveToFloats(std::size_t row, Scratch& scratch);

    /// The greatest distance at which a centroid may still be the nearest, if another is at `distance`.
    Bound reachFrom(Bound distance) const { return std::min<int>(distance + m_margin, unbounded); }

    std::span<Bound> boundsOf(std::size_t row) { return {&m_bounds[row * m_groups], m_groups}; }

    PointsView m_points;
    std::size_t m_k;
    std::size_t m_groups; ///< Group g has the centroids g, g + `m_groups` and so on.
    RoundedRows m_rows;
    RoundedCentroids m_centroids;
    int m_margin = 0;
    std::vector<Bound> m_groupSteps;
    bool m_hasBounds = false, m_tooCoarse = false;

    Buffer<std::uint16_t> m_labels;
    Buffer<Bound> m_own;    ///< With `boundError` added, at least the distance to the row's own centroid.
    Buffer<Bound> m_bounds; ///< For each row and group, at most the distance to any member but the row's own.
    tbb::enumerable_thread_specific<Scratch> m_scratch;
};

} // namespace lloyd::cpu
