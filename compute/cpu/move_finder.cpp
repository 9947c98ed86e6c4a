#include "compute/cpu/move_finder.h"

#include <algorithm>

namespace lloyd::cpu {
namespace {

double twoLongestSteps(std::span<const float> from, std::span<const float> to, std::size_t columns) {
    double longest = 0, second = 0;
    for (std::size_t first = 0; first < from.size(); first += columns) {
        double squared = 0;
        for (std::size_t i = first; i < first + columns; ++i) {
            const double step = double{to[i]} - from[i];
            squared += step * step;
        }
        second = std::max(second, std::min(longest, squared));
        longest = std::max(longest, squared);
    }
    return std::sqrt(longest) + std::sqrt(second);
}

} // namespace

MoveFinder::MoveFinder(const PointsView& points, LabelsView labels)
    : m_points(points), m_labels(labels), m_expiries(points.stride) {}

void MoveFinder::beginPass(std::span<const float> centroids) {
    m_hasExpiries = !m_centroids.empty();
    m_drift += twoLongestSteps(m_centroids, centroids, m_points.columns) * (1 + distanceError(m_points.columns));
    m_centroids.assign(centroids.begin(), centroids.end());
    // Far enough from the drift to cover the rounding of an expiry as well.
    m_driftBelow = static_cast<float>(m_drift * (1 - 0x1p-22));
    m_driftAbove = static_cast<float>(m_drift * (1 + 0x1p-22));
}

std::size_t MoveFinder::relabel(std::size_t begin, std::size_t end, Move* moves, Buffer<float>& scratch) {
    if (!m_hasExpiries) return relabelAll(begin, end, moves);
    std::int32_t rows[blockRows + rowAlignment];
    const std::size_t expired = listNotAbove({&m_expiries[begin], end - begin}, m_driftAbove, rows);
    // Picking a row out costs about as much as trying so many centroids.
    constexpr std::size_t pickingCost = 36;
    const std::size_t k = m_centroids.size() / m_points.columns;
    if (roundUp(expired, rowAlignment) * (k + pickingCost) > (end - begin) * k) return relabelAll(begin, end, moves);

    if (scratch.size() == 0) scratch = Buffer<float>(rowAlignment * m_points.columns);
    std::fill_n(rows + expired, rowAlignment, 0);
    std::size_t count = 0;
    for (std::size_t i = 0; i < expired; i += rowAlignment)
        count += relabelSome(begin, {rows + i, std::min(rowAlignment, expired - i)}, moves + count, scratch.data());
    return count;
}

std::size_t MoveFinder::relabelAll(std::size_t begin, std::size_t end, Move* moves) {
    std::uint16_t storage[blockRows];
    const LabelsView before = m_labels.from(begin), after{reinterpret_cast<std::uint8_t*>(storage), before.wide};
    nearestCentroids(m_points, begin, end, m_centroids, after, {&m_expiries[begin], m_driftBelow});

    std::int32_t changed[blockRows + rowAlignment];
    const std::size_t count = listDifferent(before, after, end - begin, changed);
    for (std::size_t i = 0; i < count; ++i) {
        const int row = changed[i];
        moves[i] = {static_cast<std::uint32_t>(begin + row), static_cast<std::uint16_t>(before[row]),
                    static_cast<std::uint16_t>(after[row])};
        before.set(row, after[row]);
    }
    return count;
}

std::size_t MoveFinder::relabelSome(std::size_t first, std::span<const std::int32_t> rows, Move* moves, float* packed) {
    packRows(m_points, first, rows.data(), packed);
    std::uint16_t found[rowAlignment];
    ShortDistance expiries[rowAlignment];
    nearestCentroids({.values = packed, .rows = rows.size(), .stride = rowAlignment, .columns = m_points.columns}, 0,
                     rows.size(), m_centroids, {reinterpret_cast<std::uint8_t*>(found), true},
                     {expiries, m_driftBelow});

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
