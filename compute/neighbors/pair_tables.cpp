#include "compute/neighbors/pair_tables.h"

#include "compute/core/text.h"

#include <algorithm>
#include <limits>

namespace lloyd {
namespace {

void normalize(std::span<double> row) {
    if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) return; // `Dataset` throws.
    double largest = 0, squares = 0;
    for (const double value : row) largest = std::max(largest, std::abs(value));
    if (largest == 0) {
        row[0] = zeroRowPlace;
        return;
    }
    for (double& value : row) {
        value /= largest;
        squares += value * value;
    }
    const double length = std::sqrt(squares);
    for (double& value : row) value /= length;
}

RowSource unitRows(RowSource source) {
    source.read = [read = source.read, columns = source.columns](std::size_t first, std::size_t count, double* out) {
        read(first, count, out);
        for (std::size_t row = 0; row < count; ++row) normalize({out + row * columns, columns});
    };
    source.units = Units{std::vector<double>(source.columns), 0};
    return source;
}

/// Concatenates two tables. The second starts at row `split`, and the first's last row is repeated up to there.
RowSource joined(const RowSource& first, const RowSource& second, std::size_t split) {
    RowSource both = first;
    both.rows = split + second.rows;
    both.centered = first.centered || second.centered;
    both.read = [&first, &second, split](std::size_t row, std::size_t count, double* out) {
        for (const std::size_t end = row + count; row < end; row += count, out += count * first.columns) {
            count = row < first.rows ? std::min(end, first.rows) - row : (row < split ? 1 : end - row);
            if (row < split)
                first.read(std::min(row, first.rows - 1), count, out);
            else
                second.read(row - split, count, out);
        }
    };
    return both;
}

/// The greatest magnitude in the engine's units.
double reachOf(const PointsInfo& info) {
    double reach = 0;
    for (std::size_t j = 0; j < info.columns; ++j)
        reach = std::max({reach, info.userHigh[j] - info.units.shift[j], info.units.shift[j] - info.userLow[j]});
    return std::ldexp(reach, info.units.exponent);
}

} // namespace

PairTables::PairTables(const RowSource& first, const std::optional<RowSource>& second, Metric metric, Pacer& pacer)
    : m_first(first), m_second(second.value_or(first)) {
    if (second && second->columns != first.columns)
        throw Error("The first table has " + counted(first.columns, "column") + ", but the second has " +
                    grouped(second->columns) + ". Distances need the same columns in both.");
    if (first.rows == 0 || (second && second->rows == 0)) throw Error("The data has no rows.");
    m_view.metric = metric;
    if (metric == Metric::Cosine || metric == Metric::Dot) {
        const auto prepare = [&](RowSource& source) {
            source.centered = false;
            if (metric == Metric::Cosine) source = unitRows(source);
            return add(source, pacer);
        };
        m_view.first = prepare(m_first);
        m_view.second = second ? prepare(m_second) : m_view.first;
        if (!second) m_second = m_first;
    } else if (second) {
        const std::size_t split = roundUp(first.rows, rowAlignment);
        m_view.first = m_view.second = add(joined(first, *second, split), pacer);
        m_view.first.rows = first.rows;
        m_view.second.rows = second->rows;
        m_view.second.values += split;
    } else {
        m_view.first = m_view.second = add(first, pacer);
    }

    const PointsInfo &left = m_datasets.front()->info(), &right = m_datasets.back()->info();
    const int exponent = -left.units.exponent - (metric == Metric::Dot ? right.units.exponent : 0);
    const double largest =
        static_cast<double>(first.columns) * reachOf(left) * (metric == Metric::Dot ? reachOf(right) : 2);
    if (std::isinf(std::ldexp(largest, exponent)) || exponent >= std::numeric_limits<double>::max_exponent)
        throw Error("The values are so large that the results could not be written as numbers. Scale them down.");
    setScale(exponent);
    // Mending restores the digits that the notes warn about, unless the results lie outside the range of float32.
    if (metric != Metric::Dot && m_unit == 1) m_notes.clear();
}

PairTables::PairTables(std::size_t row, std::shared_ptr<const Dataset> dataset, const RowSource& source)
    : m_first{1, source.columns,
              [read = source.read, row](std::size_t, std::size_t, double* out) { read(row, 1, out); }},
      m_second(source),
      m_datasets{std::move(dataset)},
      m_point(source.columns * paddedRows(1)) {
    m_view.second = m_datasets.front()->view();
    m_view.first = {.values = m_point.data(), .rows = 1, .stride = paddedRows(1), .columns = m_view.second.columns};
    for (int j = 0; j < m_view.first.columns; ++j) m_point[j * m_view.first.stride] = m_view.second.at(row, j);
    setScale(-m_datasets.front()->info().units.exponent);
}

PointsView PairTables::add(const RowSource& source, Pacer& pacer) {
    RowSource unweighted = source;
    unweighted.weights = {};
    const Dataset& dataset = *m_datasets.emplace_back(std::make_shared<const Dataset>(unweighted, pacer));
    for (const std::string& note : dataset.notes())
        if (std::ranges::find(m_notes, note) == m_notes.end()) m_notes.push_back(note);
    return dataset.view();
}

void PairTables::setScale(int exponent) {
    // A sum is below 2^86: 2^14 columns of products of two values below 2^36.
    constexpr int roomInFloat = 40;
    if (std::abs(exponent) <= roomInFloat)
        m_view.scale = std::ldexp(1.0F, exponent);
    else
        m_unit = std::ldexp(1.0, exponent);
}

} // namespace lloyd
