#include "compute/data/dataset.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/data/source_passes.h"
#include "compute/data/weights.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// Narrows a source into host memory.
class HostIntake : public IntakePasses {
public:
    /// `points` is a view of `values`.
    HostIntake(const RowSource& source, float* values, const PointsView& points)
        : m_source(source), m_values(values), m_points(points) {}

    Buffer<double> givenRows(std::span<const std::size_t> indices, Pacer& pacer) override {
        Buffer<double> cells(indices.size() * m_source.columns);
        readRows(m_source, indices, cells.data(), pacer);
        return cells;
    }

    RowBounds narrow(const Units& units, Pacer& pacer) override {
        const std::size_t rows = m_points.rows, stride = m_points.stride;
        BlockNarrower narrower(m_source, units);
        parallelFor(rows, narrower.blockRows(), pacer, Phase::Preparation, [&](std::size_t begin, std::size_t end) {
            narrower.narrow(begin, end - begin, m_values + begin, stride);
        });
        for (std::size_t j = 0; j < m_source.columns; ++j) std::fill_n(m_values + j * stride + rows, stride - rows, 0);
        return narrower.bounds();
    }

    std::vector<float> narrowedRows(std::span<const std::size_t> indices) override {
        const std::size_t columns = m_source.columns;
        std::vector<float> rows(indices.size() * columns);
        parallelFor(indices.size(), divideUp(std::size_t{4096}, columns), [&](std::size_t begin, std::size_t end) {
            std::ranges::copy(rowsAt(m_points, indices.subspan(begin, end - begin)), &rows[begin * columns]);
        });
        return rows;
    }

    std::vector<float> leastMagnitudes(std::span<const std::size_t> columns, Pacer& pacer) override {
        std::vector<float> all(columns.size());
        parallelFor(columns.size(), 1, pacer, [&](std::size_t index, std::size_t) {
            float least = INFINITY;
            for (const float value : valuesOf(columns[index]))
                least = std::min(least, value == 0 ? INFINITY : std::abs(value));
            all[index] = least;
        });
        return all;
    }

    std::vector<std::size_t> rowsBeyond(std::size_t column, double limit, std::size_t most, Pacer&) override {
        const std::span values = valuesOf(column);
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < values.size() && rows.size() < most; ++row)
            if (std::abs(values[row]) > limit) rows.push_back(row);
        return rows;
    }

    std::vector<ColumnMoments> moments(Pacer& pacer) override { return measureMoments(m_points, pacer); }

private:
    std::span<const float> valuesOf(std::size_t column) const {
        return {m_points.column(static_cast<int>(column)), m_points.rows};
    }

    const RowSource& m_source;
    float* m_values;
    PointsView m_points;
};

} // namespace

RowSource rowsOf(const DataView& data) {
    return std::visit(
        [&](auto values) {
            const std::size_t columns = data.columns;
            if (columns == 0) throw Error("The data has no columns.");
            const std::size_t stride = data.rowStride == 0 ? columns : data.rowStride;
            if (stride < columns)
                throw Error("The row stride is " + grouped(stride) + ", which is less than the " +
                            counted(columns, "column") + ".");
            if (const std::size_t last = values.size() % stride; last > 0 && last < columns)
                throw Error("The data's " + counted(values.size(), "value") + " do not make whole rows of " +
                            counted(columns, "column") + ".");
            const auto read = [=](std::size_t first, std::size_t count, double* out) {
                for (std::size_t row = first; row < first + count; ++row)
                    out = std::copy_n(values.data() + row * stride, columns, out);
            };
            const std::size_t rows = values.size() / stride + (values.size() % stride > 0 ? 1 : 0);
            return RowSource{rows, columns, read, data.weights};
        },
        data.values);
}

std::vector<float> rowsAt(const PointsView& points, std::span<const std::size_t> indices) {
    std::vector<float> rows;
    rows.reserve(indices.size() * points.columns);
    for (const std::size_t row : indices)
        for (int j = 0; j < points.columns; ++j) rows.push_back(points.at(row, j));
    return rows;
}

std::vector<float> allRowsOf(const PointsView& points) {
    std::vector<std::size_t> indices(points.rows);
    std::iota(indices.begin(), indices.end(), 0);
    return rowsAt(points, indices);
}

Dataset::Dataset(const RowSource& source, Pacer& pacer) : m_info(checkedShapeOf(source)) {
    Stopwatch watch(pacer);
    const std::size_t count = paddedRows(source.rows) * source.columns;
    requireHostMemory(static_cast<double>(count * sizeof(float)),
                      counted(source.rows, "row") + " of " + counted(source.columns, "column"));
    m_weights = integerWeights(source.weights, m_info, m_notes);
    m_values = Buffer<float>(count);
    HostIntake passes(source, m_values.data(), view());
    std::ranges::move(takeIn(source, passes, m_info, pacer), std::back_inserter(m_notes));
    m_milliseconds = watch.lap();
}

PointsView Dataset::view() const {
    return viewOf(m_info, m_values.data(), m_weights.data(), m_info.formats.data());
}

} // namespace lloyd
