#include "compute/methods/kmeans/cpu/rounded_search.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/methods/kmeans/cpu/search_loops.h"

#include <algorithm>

namespace lloyd::cpu {
namespace {

std::size_t groupsFor(std::size_t k, std::size_t columns) {
    const std::size_t members = divideUp(k, roundUp(columns, boundAlignment));
    return roundUp(divideUp(k, members), boundAlignment);
}

/// Returns how many rows take about a millisecond when each is compared with all centroids.
std::size_t grainFor(std::size_t k, std::size_t columns) {
    return std::clamp<std::size_t>((1 << 25) / (k * columns), batchRows, 2048);
}

} // namespace

bool RoundedSearch::suits(const PointsView& points, int k) {
    // Below these, the work of keeping a row's bounds is near that of a plain search.
    if (points.columns < 48 || k < 24) return false;
    const std::size_t bounds = points.rows * (groupsFor(k, points.columns) + 2) * sizeof(Bound);
    // It takes no more than half of what is free.
    return hasHostMemory(2 * static_cast<double>(RoundedPoints::bytesFor(points.rows, points.columns) + bounds));
}

RoundedSearch::RoundedSearch(const PointsView& points, int k, Pacer& pacer)
    : m_points(points),
      m_k(k),
      m_groups(groupsFor(k, points.columns)),
      m_rows(points, pacer),
      m_centroids(k, points.columns),
      m_groupSteps(m_groups),
      m_labels(points.stride),
      m_own(points.rows),
      m_bounds(points.rows * m_groups) {
    std::fill(m_labels.begin() + points.rows, m_labels.end(), 0);
}

LabelsView RoundedSearch::search(std::span<const float> centroids, Pacer& pacer) {
    beginPass(centroids, pacer);
    const LabelsView labels{reinterpret_cast<std::uint8_t*>(m_labels.data()), true};
    parallelFor(m_points.rows, grainFor(m_k, m_points.columns), pacer, [&](std::size_t begin, std::size_t end) {
        Scratch& scratch = m_scratch.local();
        scratch.first = begin;
        followRows(begin, end, scratch);
        const std::span afresh = scratch.afresh;
        for (std::size_t i = 0; i < afresh.size(); i += batchRows)
            measureAfresh(afresh.subspan(i, std::min(batchRows, afresh.size() - i)), scratch);
        scratch.rivals += scratch.closeCalls.size();
        scratch.closeCalls.settle(m_points, begin, centroids, labels, scratch.unknown);
    });
    std::size_t rivals = 0;
    std::vector<std::size_t> unknown;
    for (Scratch& scratch : m_scratch) {
        rivals += std::exchange(scratch.rivals, 0);
        std::ranges::copy(std::exchange(scratch.unknown, {}), std::back_inserter(unknown));
    }
    searchListed(m_points, unknown, centroids, labels, pacer);
    m_tooCoarse = rivals * gatheringCost + unknown.size() * (m_k + gatheringCost) > m_points.rows * m_k / 2;
    m_hasBounds = true;
    return labels;
}

void RoundedSearch::beginPass(std::span<const float> centroids, Pacer& pacer) {
    m_centroids.moveTo(centroids, m_rows.scale(), pacer);
    std::ranges::fill(m_groupSteps, 0);
    for (std::size_t c = 0; c < m_k; ++c)
        m_groupSteps[c % m_groups] = std::max(m_groupSteps[c % m_groups], m_centroids.step(c));
    // Each of two distances is off by what rounding moved its row and its centroid. Beyond that, their float32 squares
    // must differ by more than their own error, which `distanceError` covers with enough to spare for a row that
    // is a hair outside the radius. The 1 covers the float32 arithmetic of this bound and of a distance's root.
    const float apart = 2 * (m_rows.error() + m_centroids.error()) + roundedRadius * distanceError(m_points.columns);
    m_margin = static_cast<int>(std::ceil(apart)) + 1 + boundError;
}

/// Labels the rows for which that takes few distances, and lists the others in `scratch.afresh`.
void RoundedSearch::followRows(std::size_t begin, std::size_t end, Scratch& scratch) {
    scratch.afresh.clear();
    scratch.least.resize(end - begin);
    if (m_hasBounds) lowerBounds(boundsOf(begin).data(), end - begin, m_groupSteps, scratch.least.data());
    // Beyond this many open groups a row joins a batch, which also renews all its bounds. A distance by itself costs
    // about twice as much for each column, and as much as 400 more columns to be listed, summed and stored.
    const std::size_t columns = m_points.columns, mostGroups = m_groups * columns / (2 * columns + 400);
    for (std::size_t row = begin; row < end; ++row) {
        if (m_rows.isOutside(row)) {
            scratch.unknown.push_back(row);
        } else if (!m_hasBounds || m_centroids.isDrawnIn(m_labels[row])) {
            scratch.afresh.push_back(row);
        } else {
            Bound& own = m_own[row];
            const Bound least = scratch.least[row - begin];
            own = std::min(own + m_centroids.step(m_labels[row]), int{unbounded});
            if (least > reachFrom(own)) continue;
            measureSome(m_rows.view(), row, m_centroids.view(), {&m_labels[row], 1}, &own);
            if (least > reachFrom(own)) continue;
            if (!measureOpenGroups(row, own, mostGroups, scratch)) scratch.afresh.push_back(row);
        }
    }
}

void RoundedSearch::measureAfresh(std::span<const std::uint32_t> batch, Scratch& scratch) {
    const std::size_t padded = roundUp(m_k, panelCentroids);
    scratch.matrix.resize(batchRows * padded);
    measureAll(m_rows.view(), batch, m_centroids.panels(), m_centroids.view().halfSquares, padded,
               scratch.matrix.data(), padded);
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::size_t row = batch[i];
        const std::span distances(&scratch.matrix[i * padded], padded);
        std::ranges::fill(distances.subspan(m_k), unbounded);
        const std::size_t nearest = indexOfLeast(distances);
        m_labels[row] = static_cast<std::uint16_t>(nearest);
        m_own[row] = std::exchange(distances[nearest], unbounded);
        const Bound least = foldBounds(distances, boundsOf(row));
        if (m_centroids.isDrawnIn(nearest))
            leaveToFloats(row, scratch);
        else if (least <= reachFrom(m_own[row]))
            measureOpenGroups(row, m_own[row], m_groups, scratch);
    }
}

/// Labels a row whose own centroid is at `own`, from the groups whose bounds do not rule them out. If those are more
/// than `mostGroups`, it does nothing and returns false.
bool RoundedSearch::measureOpenGroups(std::size_t row, Bound own, std::size_t mostGroups, Scratch& scratch) {
    const std::span bounds = boundsOf(row);
    scratch.open.resize(m_groups);
    const std::span open(scratch.open.data(), listWithin(bounds, reachFrom(own), scratch.open.data()));
    if (open.size() > mostGroups) return false;

    auto& clusters = scratch.clusters;
    auto& distances = scratch.distances;
    clusters.clear();
    for (const std::size_t group : open) {
        bounds[group] = unbounded;
        for (std::size_t c = group; c < m_k; c += m_groups)
            if (c != m_labels[row]) clusters.push_back(static_cast<std::uint16_t>(c));
    }
    distances.resize(clusters.size());
    measureSome(m_rows.view(), row, m_centroids.view(), clusters, distances.data());
    clusters.push_back(m_labels[row]);
    distances.push_back(own);

    const std::size_t nearest = std::ranges::min_element(distances) - distances.begin();
    const Bound reach = reachFrom(distances[nearest]);
    const bool close = std::ranges::count_if(distances, [=](Bound each) { return each <= reach; }) > 1;
    m_labels[row] = clusters[nearest];
    // A close call can go to any rival, so the bounds must hold for whichever that is.
    m_own[row] = close ? reach : distances[nearest];
    std::size_t rivals = 0;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        Bound& bound = bounds[clusters[i] < m_groups ? clusters[i] : clusters[i] % m_groups];
        if (close || i != nearest) bound = std::min(bound, distances[i]);
        if (distances[i] <= reach) clusters[rivals++] = clusters[i];
    }
    if (m_centroids.isDrawnIn(m_labels[row]) || rivals > 2 + m_k / gatheringCost)
        leaveToFloats(row, scratch);
    else if (close)
        scratch.closeCalls.add(row - scratch.first, {clusters.data(), rivals});
    return true;
}

/// Gives up the row's bounds, since it may get any label.
void RoundedSearch::leaveToFloats(std::size_t row, Scratch& scratch) {
    m_own[row] = unbounded;
    std::ranges::fill(boundsOf(row), 0);
    scratch.unknown.push_back(row);
}

} // namespace lloyd::cpu
