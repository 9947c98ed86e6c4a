#include "compute/methods/kmeans/cpu/move_finder.h"

#include "compute/core/parallel.h"
#include "compute/core/squared_distance.h"

#include <algorithm>

namespace lloyd::cpu {

std::size_t takeLabels(LabelsView labels, std::size_t begin, std::size_t end, LabelsView after, Move* moves) {
    const LabelsView before = labels.from(begin);
    std::int32_t changed[MoveFinder::blockRows + rowAlignment];
    const std::size_t count = listDifferent(before, after, end - begin, changed);
    for (std::size_t i = 0; i < count; ++i) {
        const int row = changed[i];
        moves[i] = {static_cast<std::uint32_t>(begin + row), static_cast<std::uint16_t>(before[row]),
                    static_cast<std::uint16_t>(after[row])};
        before.set(row, after[row]);
    }
    return count;
}

MoveFinder::MoveFinder(const PointsView& points, LabelsView labels, int k, double typicalDistance)
    : m_points(points),
      m_labels(labels),
      m_expiries(points.stride),
      m_horizon(static_cast<float>(std::min(2 * typicalDistance, 0x1p60))),
      m_drift(k),
      m_driftBelow(roundUp(k, tableAlignment)),
      m_driftAbove(m_driftBelow) {}

void MoveFinder::beginPass(std::span<const float> centroids, Pacer& pacer) {
    m_hasExpiries = !m_centroids.empty();
    if (m_hasExpiries) addDrift(centroids, pacer);
    m_centroids.assign(centroids.begin(), centroids.end());
}

void MoveFinder::addDrift(std::span<const float> centroids, Pacer& pacer) {
    const std::size_t columns = m_points.columns, k = m_drift.size();
    const auto distance = [&](std::span<const float> others, std::size_t other, std::size_t own) {
        return std::sqrt(
            squaredDistance(others.subspan(other * columns, columns), centroids.subspan(own * columns, columns)));
    };
    std::vector<std::pair<double, std::size_t>> steps(k);
    for (std::size_t c = 0; c < k; ++c) steps[c] = {distance(m_centroids, c, c), c};
    std::ranges::sort(steps, std::greater());

    // Only this many of the longest steps are tested against the horizon. More tests would cost more than they save.
    const std::size_t asked = std::min<std::size_t>(64, m_points.rows / 512);
    const double margin = 1 + distanceError(m_points.columns), reach = 2 * margin * m_horizon;
    parallelFor(k, divideUp(4096, columns), pacer, [&](std::size_t begin, std::size_t end) {
        for (const auto& [ownStep, own] : std::span(steps).subspan(begin, end - begin)) {
            double longest = 0;
            for (std::size_t i = 0; i < k && steps[i].first > longest; ++i) {
                const auto [step, other] = steps[i];
                if (other == own) continue;
                longest = std::max(longest, i < asked ? std::min(step, reach - distance(centroids, other, own)) : step);
            }
            m_drift[own] += (ownStep + longest) * margin;
            // These float bounds on the drift have enough margin to cover the rounding of an expiry as well.
            m_driftBelow[own] = static_cast<float>(m_drift[own] * (1 - 0x1p-22));
            m_driftAbove[own] = static_cast<float>(m_drift[own] * (1 + 0x1p-22));
        }
    });
}

std::size_t MoveFinder::relabel(std::size_t begin, std::size_t end, Move* moves, Buffer<float>& scratch) {
    if (!m_hasExpiries) return relabelAll(begin, end, moves);
    std::int32_t rows[blockRows + rowAlignment];
    const std::size_t expired =
        listNotAbove({&m_expiries[begin], end - begin}, m_labels.from(begin), m_driftAbove, rows);
    const std::size_t k = m_drift.size();
    if (roundUp(expired, rowAlignment) * (k + gatheringCost) > (end - begin) * k) return relabelAll(begin, end, moves);

    if (scratch.size() == 0) scratch = Buffer<float>(rowAlignment * m_points.columns);
    std::fill_n(rows + expired, rowAlignment, 0);
    std::size_t count = 0;
    for (std::size_t i = 0; i < expired; i += rowAlignment)
        count += relabelSome(begin, {rows + i, std::min(rowAlignment, expired - i)}, moves + count, scratch.data());
    return count;
}

std::size_t MoveFinder::relabelAll(std::size_t begin, std::size_t end, Move* moves) {
    std::uint16_t storage[blockRows];
    const LabelsView after{reinterpret_cast<std::uint8_t*>(storage), m_labels.wide};
    nearestCentroids(m_points, begin, end, m_centroids, after, {&m_expiries[begin], m_driftBelow, m_horizon});
    return takeLabels(m_labels, begin, end, after, moves);
}

std::size_t MoveFinder::relabelSome(std::size_t first, std::span<const std::int32_t> rows, Move* moves, float* packed) {
    packRows(m_points, first, rows.data(), packed);
    std::uint16_t found[rowAlignment];
    ShortDistance expiries[rowAlignment];
    nearestCentroids({.values = packed, .rows = rows.size(), .stride = rowAlignment, .columns = m_points.columns}, 0,
                     rows.size(), m_centroids, {reinterpret_cast<std::uint8_t*>(found), true},
                     {expiries, m_driftBelow, m_horizon});

    const LabelsView labels = m_labels;
    ShortDistance* const kept = m_expiries.data();
    std::size_t count = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t row = first + rows[i];
        const auto before = static_cast<std::uint16_t>(labels[row]);
        moves[count] = {static_cast<std::uint32_t>(row), before, found[i]};
        count += before != found[i] ? 1 : 0;
        labels.set(row, found[i]);
        kept[row] = expiries[i];
    }
    return count;
}

} // namespace lloyd::cpu
