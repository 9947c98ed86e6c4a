#include "compute/methods/kmeans/cpu/rounded_points.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>

namespace lloyd::cpu {
namespace {

std::size_t pairsIn(int columns) {
    return divideUp(static_cast<std::size_t>(columns), 2);
}

/// Leaves a little room beyond the length that all but the longest of a sample of rows keep within.
float scaleFor(const PointsView& points) {
    constexpr std::size_t sampleRows = 256, longest = 2;
    // With no more than this, distances that rounded points can tell apart have squares that do not underflow.
    constexpr double greatestScale = 0x1p40;
    const Random random = Random(0).fork(ForSampling);
    std::vector<double> squares(sampleRows);
    parallelFor(sampleRows, 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            squares[i] = points.preciseDistance(random.bits(i) % points.rows, [](int) { return 0; });
    });
    std::ranges::nth_element(squares, squares.begin() + longest, std::greater());
    return static_cast<float>(std::min(roundedRadius / (1.25 * std::sqrt(squares[longest])), greatestScale));
}

} // namespace

std::size_t RoundedPoints::bytesFor(std::size_t count, int columns) {
    return count * (roundUp(pairsIn(columns), pairAlignment) + 1) * sizeof(Pair);
}

RoundedPoints::RoundedPoints(std::size_t count, int columns)
    : m_pairs(count * roundUp(pairsIn(columns), pairAlignment)),
      m_halfSquares(count),
      m_view{m_pairs.data(), m_halfSquares.data(), pairsIn(columns), m_pairs.size() / count} {}

RoundedRows::RoundedRows(const PointsView& points, Pacer& pacer)
    : RoundedPoints(points.rows, points.columns), m_scale(scaleFor(points)) {
    std::vector<float> errors(divideUp(points.rows, roundedTogether));
    parallelFor(points.rows, roundedTogether, pacer, [&](std::size_t begin, std::size_t end) {
        errors[begin / roundedTogether] = roundRows(points, begin, end, m_scale, m_view);
    });
    m_error = std::ranges::max(errors);
}

RoundedCentroids::RoundedCentroids(int k, int columns)
    : RoundedPoints(roundUp(k, panelCentroids), columns), m_panels(m_halfSquares.size() * m_view.used), m_moves(k) {
    std::ranges::fill(m_pairs, 0);
    std::ranges::fill(m_halfSquares, 0);
    std::ranges::fill(m_panels, 0);
}

void RoundedCentroids::moveTo(std::span<const float> centroids, float scale, Pacer& pacer) {
    const std::size_t columns = centroids.size() / m_moves.size();
    parallelFor(m_moves.size(), panelCentroids, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t c = begin; c < end; ++c) m_moves[c] = move(c, centroids.subspan(c * columns, columns), scale);
    });
    m_error = std::ranges::max(m_moves, {}, &Move::error).error;
}

RoundedCentroids::Move RoundedCentroids::move(std::size_t cluster, std::span<const float> centroid, float scale) {
    double squaredLength = 0;
    for (const double value : centroid) squaredLength += value * value;
    const double factor = std::min<double>(scale, roundedRadius / std::sqrt(squaredLength));

    Pair* const pairs = m_view.at(cluster);
    Pair* const inPanel = &m_panels[cluster / panelCentroids * panelCentroids * m_view.used + cluster % panelCentroids];
    std::int64_t square = 0, squaredStep = 0;
    double squaredError = 0;
    const auto round = [&](std::size_t column, std::int16_t before) {
        const double value = column < centroid.size() ? centroid[column] * factor : 0;
        const std::int64_t rounded = std::llrint(value);
        square += rounded * rounded;
        squaredStep += (rounded - before) * (rounded - before);
        squaredError += (value - static_cast<double>(rounded)) * (value - static_cast<double>(rounded));
        return static_cast<int>(rounded);
    };
    for (std::size_t p = 0; p < m_view.used; ++p) {
        const int first = round(2 * p, static_cast<std::int16_t>(pairs[p]));
        pairs[p] = pairOf(first, round(2 * p + 1, static_cast<std::int16_t>(pairs[p] >> 16)));
        inPanel[p * panelCentroids] = pairs[p];
    }
    m_halfSquares[cluster] = static_cast<std::int32_t>(square / 2);
    return {static_cast<Bound>(std::ceil(std::sqrt(squaredStep))), factor < scale,
            static_cast<float>(std::sqrt(squaredError))};
}

} // namespace lloyd::cpu
