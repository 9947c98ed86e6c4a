#include "compute/maps/component_loops.h"

#include "compute/core/parallel.h"
#include "compute/maps/covariance.h"

#include <algorithm>
#include <array>

namespace lloyd::cpu {
namespace {

using namespace components;

constexpr std::size_t valuesPerTask = 1 << 16;

template <typename T, typename Add>
T joined(std::array<T, strands> parts, Add add) {
    for (std::size_t half = strands / 2; half > 0; half /= 2)
        for (std::size_t i = 0; i < half; ++i) add(parts[i], parts[i + half]);
    return parts[0];
}

double sumOfStretch(const PointsView& points, int column, std::size_t first) {
    const float* values = points.column(column);
    const std::size_t end = std::min(points.rows, first + sumStretchRows);
    std::array<double, strands> sums{};
    std::size_t row = first;
    for (; !points.weights && row + strands <= end; row += strands)
        for (std::size_t i = 0; i < strands; ++i) sums[i] += values[row + i];
    for (; row < end; ++row) sums[row % strands] += static_cast<double>(values[row]) * points.weight(row);
    return joined(sums, [](double& sum, double other) { sum += other; });
}

void spreadsOfStretch(const PointsView& points, std::span<const Axes> columns, std::size_t first, Spread* out) {
    const std::size_t rows = std::min(spreadStretchRows, points.rows - first);
    double scores[mostComponents][spreadStretchRows] = {};
    for (int j = 0; j < points.columns; ++j) {
        const float* values = points.column(j) + first;
        const Axes axes = columns[j];
        for (std::size_t i = 0; i < rows; ++i)
            for (int c = 0; c < mostComponents; ++c) scores[c][i] += (values[i] - axes.mean) * axes.directions[c];
    }
    for (int c = 0; c < mostComponents; ++c) {
        std::array<Spread, strands> parts;
        for (std::size_t i = 0; i < rows; ++i) parts[i % strands].addScore(scores[c][i], points.weight(first + i));
        out[c] = joined(parts, [](Spread& spread, const Spread& other) { spread.add(other); });
    }
}

class CpuComponentPasses : public ComponentPasses {
public:
    CpuComponentPasses(const PointsView& points, Pacer& pacer) : m_points(points), m_pacer(pacer) {}

    std::vector<double> columnSums() override {
        const std::size_t stretches = divideUp(m_points.rows, sumStretchRows);
        std::vector<double> sums(stretches * m_points.columns);
        parallelFor(sums.size(), valuesPerTask / sumStretchRows, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i)
                sums[i] = sumOfStretch(m_points, static_cast<int>(i / stretches), i % stretches * sumStretchRows);
        });
        return sums;
    }

    Product covariance(std::span<const double> mean, std::span<const std::size_t> rows) override {
        return [sample = std::make_shared<const SampledCovariance>(m_points, mean, rows, m_pacer)](
                   const Vector& vector) { return sample->times(vector); };
    }

    std::vector<Spread> spreads(std::span<const Axes> columns) override {
        const std::size_t stretches = divideUp(m_points.rows, spreadStretchRows);
        std::vector<Spread> parts(stretches * mostComponents);
        const std::size_t grain = divideUp(valuesPerTask, spreadStretchRows * columns.size());
        parallelFor(stretches, grain, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i)
                spreadsOfStretch(m_points, columns, i * spreadStretchRows, &parts[i * mostComponents]);
        });
        return parts;
    }

private:
    PointsView m_points;
    Pacer& m_pacer;
};

} // namespace

std::unique_ptr<ComponentPasses> makeComponentPasses(const PointsView& points, Pacer& pacer) {
    return std::make_unique<CpuComponentPasses>(points, pacer);
}

} // namespace lloyd::cpu
