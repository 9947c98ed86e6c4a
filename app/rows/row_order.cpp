#include "app/rows/row_order.h"

#include "app/rows/row_search.h"
#include "app/tables/cell.h"
#include "app/tables/prepare/column_values.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"
#include "compute/core/text.h"

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

struct Entry {
    std::uint64_t key;
    std::uint32_t row;

    bool operator<(const Entry& other) const { return key != other.key ? key < other.key : row < other.row; }
};

constexpr std::uint64_t gapKey = ~std::uint64_t{0};
constexpr std::size_t grain = 1 << 14;

Buffer<Entry> entriesFor(std::size_t rows, std::size_t moreBytesPerRow) {
    requireHostMemory(static_cast<double>(rows * (sizeof(Entry) + sizeof(std::uint32_t) + moreBytesPerRow)),
                      "sorting " + counted(rows, "row"));
    return Buffer<Entry>(rows);
}

/// `steps` counts the comparisons of all calls, so that many short sorts poll as often as one long one.
void sortEntries(std::span<Entry> entries, std::size_t& steps, Pacer& pacer) {
    const auto less = [&](const Entry& first, const Entry& second) {
        if (++steps % (1 << 19) == 0) pacer.poll();
        return first < second;
    };
    if (!std::ranges::is_sorted(entries, less)) std::ranges::sort(entries, less);
}

RowNumbers rowsOf(const Buffer<Entry>& entries, Pacer& pacer) {
    RowNumbers rows(entries.size());
    parallelFor(rows.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) rows[i] = entries[i].row;
    });
    return rows;
}

/// An integer that is in the same order as the number.
std::uint64_t keyOf(double value) {
    if (std::isnan(value)) return gapKey;
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0); // The sum makes -0 into 0.
    return bits >> 63 ? ~bits : bits | std::uint64_t{1} << 63;
}

/// Appends folded text with each run of digits preceded by its length, so that the order of bytes is the natural one.
void appendSortable(std::string_view text, std::string& out) {
    for (std::size_t i = 0; i < text.size();) {
        if (!isDigit(text[i])) {
            out += text[i++];
            continue;
        }
        const std::size_t end = std::min(text.find_first_not_of("0123456789", i), text.size());
        const std::size_t first = std::min(text.find_first_not_of('0', i), end - 1);
        out += {'0', static_cast<char>(std::min<std::size_t>(end - first, 255))};
        out += text.substr(first, end - first);
        i = end;
    }
}

/// The sortable texts of one column, which lie in one string for each block of rows.
class SortableTexts {
public:
    SortableTexts(const Table& table, std::size_t column, Pacer& pacer)
        : m_blockRows(divideUp(std::size_t{16'384}, table.columns.size())),
          m_blocks(divideUp(table.rowMap.inputRows(), m_blockRows)),
          m_ends(table.rowMap.inputRows()) {
        parallelFor(m_ends.size(), m_blockRows, pacer, Phase::Preparation, [&](std::size_t begin, std::size_t end) {
            std::string &block = m_blocks[begin / m_blockRows], folded;
            table.cells->visit(begin, end - begin, [&](std::size_t inputRow, const TableRow& row) {
                foldText(row.cells[column], folded);
                appendSortable(folded, block);
                m_ends[inputRow] = block.size();
            });
        });
    }

    std::string_view operator[](std::size_t row) const {
        const std::size_t begin = row % m_blockRows == 0 ? 0 : m_ends[row - 1];
        return std::string_view(m_blocks[row / m_blockRows]).substr(begin, m_ends[row] - begin);
    }

private:
    std::size_t m_blockRows;
    std::vector<std::string> m_blocks;
    Buffer<std::size_t> m_ends;
};

/// Sorts by the first eight bytes, then each run of equals by the next eight, and so on. No comparison has to reach
/// for a text, which would miss the cache.
RowNumbers rowsByText(const Table& table, std::size_t column, bool descending, Pacer& pacer) {
    Buffer<Entry> entries = entriesFor(table.rowMap.inputRows(), 32);
    const SortableTexts texts(table, column, pacer);
    for (std::size_t row = 0; row < entries.size(); ++row) entries[row].row = static_cast<std::uint32_t>(row);
    const std::uint64_t flip = descending ? gapKey : 0;
    std::vector<std::pair<std::span<Entry>, std::size_t>> runs{{{entries.data(), entries.size()}, 0}};
    for (std::size_t steps = 0; !runs.empty();) {
        const auto [run, offset] = runs.back();
        runs.pop_back();
        for (Entry& entry : run) {
            if (++steps % (1 << 16) == 0) pacer.poll();
            const std::string_view text = texts[entry.row];
            std::uint64_t bytes = 0;
            for (std::size_t i = offset; i < offset + 8; ++i)
                bytes = bytes << 8 | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0);
            entry.key = text.empty() ? gapKey : bytes ^ flip;
        }
        sortEntries(run, steps, pacer);
        for (std::size_t begin = 0, end = 0; begin < run.size(); begin = end) {
            const std::uint64_t key = run[begin].key;
            while (end < run.size() && run[end].key == key) ++end;
            const bool goesOn = key != gapKey && ((key ^ flip) & 0xff) != 0;
            if (end - begin > 1 && goesOn) runs.emplace_back(run.subspan(begin, end - begin), offset + 8);
        }
    }
    return rowsOf(entries, pacer);
}

} // namespace

RowNumbers rowsByValue(std::size_t rows, const std::function<double(std::size_t row)>& valueOf, bool descending,
                       Pacer& pacer) {
    Buffer<Entry> entries = entriesFor(rows, 0);
    parallelFor(rows, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            entries[row] = {keyOf(descending ? -valueOf(row) : valueOf(row)), static_cast<std::uint32_t>(row)};
    });
    std::size_t steps = 0;
    sortEntries({entries.data(), rows}, steps, pacer);
    return rowsOf(entries, pacer);
}

RowNumbers rowsByColumn(const Table& table, std::size_t column, bool descending, Pacer& pacer) {
    if (valueKindOf(table, column) == ValueKind::Category && table.columns[column].kind == ColumnKind::Text)
        return rowsByText(table, column, descending, pacer);
    const ColumnValues read = readColumn(table, column, pacer);
    if (read.kind == ValueKind::Text) return rowsByText(table, column, descending, pacer);
    return rowsByValue(read.values.size(), [&](std::size_t row) { return read.values[row]; }, descending, pacer);
}

} // namespace lloyd
