#include "compute/data/dataset.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/data/merged_rows.h"
#include "compute/data/moments.h"
#include "compute/data/narrowing.h"
#include "compute/data/scales.h"
#include "compute/data/weights.h"

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>

namespace lloyd {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

std::string columnName(const RowSource& source, std::size_t column) {
    if (column < source.columnNames.size()) return "column \"" + source.columnNames[column] + '"';
    return "column " + std::to_string(column + 1);
}

void checkShape(const RowSource& source) {
    if (source.rows == 0) throw Error("The data has no rows.");
    if (source.columns == 0) throw Error("The data has no columns.");
    if (source.rows > maxRows)
        throw Error("The data has " + counted(source.rows, "row") + "; the limit is " + grouped(maxRows) + ".");
    if (source.columns > maxColumns)
        throw Error("The data has " + counted(source.columns, "column") + "; the limit is " + grouped(maxColumns) +
                    ".");
    if (source.units && source.units->shift.size() != source.columns)
        throw Error("The data has " + counted(source.columns, "column") + ", but the model has " +
                    grouped(source.units->shift.size()) + ".");
    requireHostMemory(static_cast<double>(paddedRows(source.rows) * source.columns * sizeof(float)),
                      counted(source.rows, "row") + " of " + counted(source.columns, "column"));
}

/// Converts the rows to float32 columns in `info.units`, and sets the bounding box in `info`.
void narrow(const RowSource& source, PointsInfo& info, float* values, Pacer& pacer) {
    const std::size_t columns = source.columns;
    const std::size_t stride = paddedRows(source.rows);
    const double scale = std::ldexp(1.0, info.units.exponent);
    info.userLow.assign(columns, infinity);
    info.userHigh.assign(columns, -infinity);
    std::size_t firstBadCell = std::numeric_limits<std::size_t>::max();
    std::mutex mutex;

    // A block's part of a column is whole cache lines, so that no two threads write to the same one.
    const std::size_t grain = roundUp(divideUp(std::size_t{16'384}, columns), 16);
    parallelFor(source.rows, grain, pacer, Phase::Preparation, [&](std::size_t begin, std::size_t end) {
        Buffer<double> cells((end - begin) * columns);
        source.read(begin, end - begin, cells.data());
        std::vector<double> low(columns), high(columns);
        // If a value is clamped, the caller retries with another scale or throws.
        const bool finite =
            narrowCells({cells, info.units.shift, scale, values + begin, stride, low.data(), high.data()});
        const double* bad =
            finite ? cells.end() : std::ranges::find_if(cells, [](double value) { return !std::isfinite(value); });

        const std::scoped_lock lock(mutex);
        if (bad != cells.end()) firstBadCell = std::min(firstBadCell, begin * columns + (bad - cells.begin()));
        for (std::size_t j = 0; j < columns; ++j) {
            info.userLow[j] = std::min(info.userLow[j], low[j]);
            info.userHigh[j] = std::max(info.userHigh[j], high[j]);
        }
    });
    if (firstBadCell < source.rows * columns)
        throw Error("Row " + grouped(firstBadCell / columns + 1) + ", " + columnName(source, firstBadCell % columns) +
                    ", is not a finite number.");
    for (std::size_t j = 0; j < columns; ++j)
        std::fill(values + j * stride + source.rows, values + (j + 1) * stride, 0);
}

/// Returns the scale exponent for the whole of the data, now that its bounding box is known.
int finalExponent(const RowSource& source, const PointsInfo& info, std::span<const ColumnSample> samples) {
    double largest = 0;
    for (std::size_t j = 0; j < info.columns; ++j) {
        const double reach = reachOf(info, j);
        if (std::isinf(reach))
            throw Error("The values of " + columnName(source, j) + " lie too far apart to be subtracted.");
        if (source.units && !(std::ldexp(reach, source.units->exponent) <= farthestValue))
            throw Error("A value in " + columnName(source, j) + " is too far from the data the model was fitted to.");
        largest = std::max(largest, reach);
    }
    return source.units ? source.units->exponent : chooseExponent(samples, largest);
}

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

Dataset::Dataset(const RowSource& source, Pacer& pacer) {
    Stopwatch watch(pacer);
    checkShape(source);
    m_info.rows = source.rows;
    m_info.columns = source.columns;
    m_weights = integerWeights(source.weights, m_info, m_notes);
    m_values = Buffer<float>(paddedRows(source.rows) * source.columns);

    // The sample nearly always gives the right scale. Only a far outlier forces a second read of the rows.
    std::vector<ColumnSample> samples = sampleColumns(source, pacer);
    for (const ColumnSample& sample : samples) m_info.units.shift.push_back(sample.shift);
    m_info.units.exponent = source.units ? source.units->exponent : chooseExponent(samples, 0);
    narrow(source, m_info, m_values.data(), pacer);
    if (const int exponent = finalExponent(source, m_info, samples); exponent != m_info.units.exponent) {
        m_info.units.exponent = exponent;
        narrow(source, m_info, m_values.data(), pacer);
    }

    completeThinSamples(samples, view(), m_info.units.exponent, pacer);
    for (const std::size_t column : chooseFormats(m_info, samples))
        m_notes.push_back("The largest values of " + columnName(source, column) +
                          " are so far from the rest that ordinary values lose their digits. If they stand for "
                          "missing data, remove them.");
    if (const std::size_t merged = source.centered ? countMergedRows(source, m_info, view(), samples, pacer) : 0;
        merged > 0)
        m_notes.push_back("At least " + counted(merged, "row") +
                          " became the same as another when rounded to the 7 digits that distances use.");
    setMoments(m_info, measureMoments(view(), pacer));
    m_milliseconds = watch.lap();
}

PointsView Dataset::view() const {
    return viewOf(m_info, m_values.data(), m_weights.data(), m_info.formats.data());
}

} // namespace lloyd
