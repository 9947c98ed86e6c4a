#include "app/distances/matrix_cells.h"

#include "app/distances/pair_rows.h"
#include "compute/neighbors/exact_row.h"

#include <algorithm>

namespace lloyd {
namespace {

std::vector<std::size_t> sorted(std::span<const std::size_t> rows) {
    std::vector<std::size_t> copy(rows.begin(), rows.end());
    std::ranges::sort(copy);
    return copy;
}

std::vector<std::size_t> indicesIn(const std::vector<std::size_t>& held, std::span<const std::size_t> rows) {
    std::vector<std::size_t> indices;
    for (const std::size_t row : rows) indices.push_back(std::ranges::lower_bound(held, row) - held.begin());
    return indices;
}

CellRange rangeOf(const std::vector<double>& square, std::size_t side) {
    std::vector<double> pairs;
    for (std::size_t row = 0; row < side; ++row)
        for (std::size_t column = 0; column < row; ++column) pairs.push_back(square[row * side + column]);
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(pairs, pairs.begin() + static_cast<std::ptrdiff_t>(rank));
        return pairs[rank];
    };
    const std::size_t tail = pairs.size() / 100;
    CellRange range = pairs.empty() ? CellRange{0, 0} : CellRange{ranked(tail), ranked(pairs.size() - 1 - tail)};
    if (range.low == range.high) range = {std::min(std::ranges::min(square), 0.0), std::ranges::max(square)};
    if (range.low > 0 && range.low < range.high / 4) range.low = 0;
    return range.low < range.high ? range : CellRange();
}

} // namespace

MatrixCells::MatrixCells(const Subject& subject, Metric metric, Pacer& pacer) : m_subject(&subject), m_metric(metric) {
    std::vector<std::size_t> rows(std::min(subject.info.rows, mostSide));
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = i * subject.info.rows / rows.size();
    compute(rows, rows, pacer);
    m_range = rangeOf(m_cells, rows.size());
}

std::vector<double> MatrixCells::at(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
                                    Pacer& pacer) {
    if (auto down = sorted(rows), across = sorted(columns);
        !std::ranges::includes(m_rows, down) || !std::ranges::includes(m_columns, across))
        compute(std::move(down), std::move(across), pacer);
    const std::vector<std::size_t> across = indicesIn(m_columns, columns);
    std::vector<double> cells;
    cells.reserve(rows.size() * columns.size());
    for (const std::size_t row : indicesIn(m_rows, rows))
        for (const std::size_t column : across) cells.push_back(m_cells[row * m_columns.size() + column]);
    return cells;
}

void MatrixCells::compute(std::vector<std::size_t> rows, std::vector<std::size_t> columns, Pacer& pacer) {
    const RowSource all = pairRows(*m_subject, m_metric, pacer);
    const PairTables tables(pickedRows(all, rows),
                            rows == columns ? std::nullopt : std::optional(pickedRows(all, columns)), m_metric, pacer);
    std::vector<double> cells;
    cells.reserve(rows.size() * columns.size());
    const auto keep = [&](const Tile&, std::span<const float> tile) {
        for (const float cell : tile) cells.push_back(cell * tables.unit());
    };
    forMendedTiles(*m_subject->backend().loadPairs(tables, pacer), keep, pacer);
    m_rows = std::move(rows);
    m_columns = std::move(columns);
    m_cells = std::move(cells);
}

} // namespace lloyd
