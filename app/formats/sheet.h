#pragma once

#include "compute/core/pacer.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

/// The cells of one sheet of a workbook that are not empty. Rows and columns count from 0. Whatever would take it past
/// a limit throws a `TableError`.
class Sheet {
public:
    /// A rectangle of cells.
    struct Range {
        std::size_t row = 0, column = 0, rows = 1, columns = 1;
    };

    /// A piece of the sheet's text, which many cells may share.
    struct Stored {
        std::uint32_t offset = 0, size = 0;
    };

    /// `Other` covers booleans, dates and times. All but text are formatted by `spelling.h`.
    enum class Kind : std::uint8_t { Text, Number, Other };

    /// An empty sheet for some of this one's rows, which another thread can fill. Its cells may share the text that was
    /// stored here until now.
    Sheet emptyPart() const;
    void append(const Sheet& part);

    Stored store(std::string_view text);
    void put(std::size_t row, std::size_t column, Stored value, Kind kind);

    /// Copies the cells from index `first` on, which make up the latest row, into `rows` further rows.
    void repeatDown(std::size_t first, std::size_t rows);
    std::size_t cellCount() const { return m_cells.size(); }

    void merge(const Range& range) { m_merged.push_back(range); }

    /// Keeps the first code of a number format, such as "0.0%", that is given for a column.
    void noteFormat(std::size_t column, std::string_view code);

    /// Sorts the cells, and gives each cell of a merged range its value. Call it before the functions below.
    void finish(Pacer& pacer);

    /// How many rows have any cell, and how many of those have a number.
    struct Census {
        std::size_t rows = 0, withNumbers = 0;
    };
    Census census(Pacer& pacer) const;

    /// Returns the sheet as RFC 4180 text, with all text and nothing else in quotation marks. Empty columns are left
    /// out.
    std::string asCsv(Pacer& pacer) const;

    /// Returns the number format of each column of `asCsv`, which is empty where it has none.
    std::vector<std::string> numberFormats() const;

    std::size_t formulasWithoutResults = 0;

private:
    struct Cell {
        std::uint32_t row;
        std::uint16_t column;
        Kind kind;
        Stored value;

        std::uint64_t place() const { return std::uint64_t{row} << 16 | column; }
    };
    struct ColumnInfo {
        bool used = false;
        std::string format;
    };

    void spread(Range range, std::size_t ownCells);
    void makeRoom(double cells) const;
    std::string_view textOf(const Cell& cell) const { return {m_text.data() + cell.value.offset, cell.value.size}; }

    std::size_t m_textBefore = 0; ///< For an `emptyPart`, the size of the parent's text that it shares.
    std::string m_text;
    std::vector<Cell> m_cells;
    std::vector<Range> m_merged;
    std::vector<ColumnInfo> m_columns;
};

} // namespace lloyd
