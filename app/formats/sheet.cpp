#include "app/formats/sheet.h"

#include "app/formats/archive.h"
#include "app/tables/cell.h"
#include "app/tables/spelling.h"
#include "app/tables/table_error.h"
#include "compute/core/limits.h"

#include <algorithm>

namespace lloyd {
namespace {

// LibreOffice's largest sheets, which are larger than Excel's.
constexpr std::size_t mostRows = 1 << 24, mostColumns = 1 << 14;
constexpr std::size_t cellsPerPoll = 1 << 16;

void checkPlace(std::size_t row, std::size_t column) {
    if (row >= mostRows || column >= mostColumns) throw TableError("it is damaged, with a cell outside its sheet");
}

} // namespace

Sheet Sheet::emptyPart() const {
    Sheet part;
    part.m_textBefore = m_text.size();
    return part;
}

void Sheet::append(const Sheet& part) {
    const auto shift = static_cast<std::uint32_t>(store(part.m_text).offset - part.m_textBefore);
    if (m_cells.size() + part.m_cells.size() > m_cells.capacity()) makeRoom(static_cast<double>(part.m_cells.size()));
    for (Cell cell : part.m_cells) {
        if (cell.value.offset >= part.m_textBefore) cell.value.offset += shift;
        m_cells.push_back(cell);
    }
    m_merged.insert(m_merged.end(), part.m_merged.begin(), part.m_merged.end());
    m_columns.resize(std::max(m_columns.size(), part.m_columns.size()));
    for (std::size_t column = 0; column < part.m_columns.size(); ++column) {
        m_columns[column].used |= part.m_columns[column].used;
        noteFormat(column, part.m_columns[column].format);
    }
    formulasWithoutResults += part.formulasWithoutResults;
}

Sheet::Stored Sheet::store(std::string_view text) {
    const std::size_t offset = m_textBefore + m_text.size();
    checkUnpackedSize(static_cast<double>(offset + text.size()));
    m_text += text;
    return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(text.size())};
}

void Sheet::put(std::size_t row, std::size_t column, Stored value, Kind kind) {
    if (value.size == 0) return;
    checkPlace(row, column);
    if (m_cells.size() == m_cells.capacity()) makeRoom(1);
    m_cells.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint16_t>(column), kind, value});
    if (column >= m_columns.size()) m_columns.resize(column + 1);
    m_columns[column].used = true;
}

void Sheet::repeatDown(std::size_t first, std::size_t rows) {
    const std::size_t last = m_cells.size();
    if (first == last || rows == 0) return;
    makeRoom(static_cast<double>(last - first) * static_cast<double>(rows));
    for (std::size_t down = 1; down <= rows; ++down)
        for (std::size_t index = first; index < last; ++index) {
            const Cell cell = m_cells[index];
            put(cell.row + down, cell.column, cell.value, cell.kind);
        }
}

void Sheet::makeRoom(double cells) const {
    const double bytes = (static_cast<double>(m_cells.size()) + cells) * sizeof(Cell);
    checkUnpackedSize(bytes);
    if (bytes > 1e7) requireHostMemory(2 * bytes, "the cells of a sheet");
}

void Sheet::noteFormat(std::size_t column, std::string_view code) {
    if (column < m_columns.size() && m_columns[column].format.empty()) m_columns[column].format = code;
}

void Sheet::finish(Pacer& pacer) {
    if (!std::ranges::is_sorted(m_cells, {}, &Cell::place)) std::ranges::stable_sort(m_cells, {}, &Cell::place);
    const std::size_t ownCells = m_cells.size();
    for (const Range& range : m_merged) {
        spread(range, ownCells);
        pacer.poll();
    }
    const auto added = m_cells.begin() + static_cast<std::ptrdiff_t>(ownCells);
    std::ranges::sort(added, m_cells.end(), {}, &Cell::place);
    std::ranges::inplace_merge(m_cells, added, {}, &Cell::place);
    m_cells.erase(std::ranges::unique(m_cells, {}, &Cell::place).begin(), m_cells.end());
}

/// Copies a merged range's value to each of its cells. Titles, headings and footnotes have no numbers beside them, and
/// stay one cell as they would in delimited text.
void Sheet::spread(Range range, std::size_t ownCells) {
    const std::span own(m_cells.data(), ownCells);
    const auto row = std::ranges::equal_range(own, range.row, {}, &Cell::row);
    const auto found = std::ranges::lower_bound(row, range.column, {}, &Cell::column);
    if (found == row.end() || found->column != range.column) return;
    const auto end = std::ranges::lower_bound(own, range.row + range.rows, {}, &Cell::row);
    if (std::none_of(row.begin(), end,
                     [&](const Cell& other) { return other.kind == Kind::Number && &other != &*found; }))
        return;
    const Cell cell = *found;
    range.rows = std::min<std::size_t>(range.rows, own.back().row + 1 - range.row);
    range.columns = std::min(range.columns, m_columns.size() - range.column);
    makeRoom(static_cast<double>(range.rows * range.columns));
    for (std::size_t down = 0; down < range.rows; ++down)
        for (std::size_t column = range.column; column < range.column + range.columns; ++column)
            if (m_columns[column].used) put(range.row + down, column, cell.value, cell.kind);
}

Sheet::Census Sheet::census(Pacer& pacer) const {
    Census counts;
    for (auto first = m_cells.begin(); first != m_cells.end(); ++counts.rows) {
        const auto last = std::find_if(first, m_cells.end(), [&](const Cell& cell) { return cell.row != first->row; });
        // Some programs save every number as text.
        counts.withNumbers += std::any_of(first, last, [](const Cell& cell) { return cell.kind == Kind::Number; }) ||
                              std::any_of(first, last, [&](const Cell& cell) { return isNumeric(textOf(cell)); });
        if (counts.rows % 1024 == 0) pacer.poll();
        first = last;
    }
    return counts;
}

std::string Sheet::asCsv(Pacer& pacer) const {
    if (m_cells.empty()) return {};
    std::vector<std::size_t> places;
    places.reserve(m_columns.size());
    std::size_t width = 0;
    for (const ColumnInfo& column : m_columns) places.push_back(std::exchange(width, width + column.used));
    std::size_t size = m_cells.back().row + 1, row = mostRows;
    for (const Cell& cell : m_cells)
        size +=
            cell.value.size + (cell.kind == Kind::Text ? 2 : 0) + (std::exchange(row, cell.row) != cell.row) * width;
    checkUnpackedSize(static_cast<double>(size));
    requireHostMemory(static_cast<double>(size), "the cells of a sheet");

    std::string text;
    text.reserve(size);
    std::size_t place = 0, written = 0;
    row = m_cells.front().row;
    text.append(row, '\n');
    for (const Cell& cell : m_cells) {
        if (cell.row != row) {
            text.append(width - 1 - std::exchange(place, 0), ',').append(cell.row - row, '\n');
            row = cell.row;
        }
        for (; place < places[cell.column]; ++place) text += ',';
        if (cell.kind == Kind::Text)
            appendQuoted(text, textOf(cell));
        else
            text += textOf(cell);
        if (++written % cellsPerPoll == 0) pacer.poll();
    }
    text.append(width - 1 - place, ',') += '\n';
    return text;
}

std::vector<std::string> Sheet::numberFormats() const {
    std::vector<std::string> formats;
    for (const ColumnInfo& column : m_columns)
        if (column.used) formats.push_back(column.format);
    return formats;
}

} // namespace lloyd
