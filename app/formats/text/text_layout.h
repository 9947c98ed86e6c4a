#pragma once

#include "app/formats/text/file_bytes.h"
#include "app/formats/text/header_guess.h"
#include "app/tables/table.h"

namespace lloyd {

/// Where the rows of a text table are, how they are punctuated, and what its columns are called.
struct TextLayout {
    std::string_view text;
    Dialect dialect; ///< Complete except for the decimal mark, which `planColumns` decides.
    std::size_t headerOffset = 0, dataOffset = 0, dataEnd = 0;
    std::vector<std::string> names;      ///< One for each column; empty where it has no name.
    std::vector<Record> sample;          ///< The first input rows.
    std::vector<std::string> currencies; ///< One for each column, as in `Column`.
    std::vector<std::size_t> sumOffsets; ///< The offsets of the rows in `dialect.sums`, once they are parsed.
    std::vector<std::string> notes;

    /// Reads from `offset` up to the footer.
    RecordReader reader(std::size_t offset) const { return {text.substr(0, dataEnd), dialect, offset}; }

    /// Whether it is an input row, and not a blank one, a comment or a total.
    bool isRow(const Record& record) const {
        const std::string_view first = record.cells.front();
        return (!first.empty() && first.front() != '#' && sumOffsets.empty()) || isUnusualRow(record);
    }

private:
    bool isUnusualRow(const Record& record) const;
};

/// Works the layout out from the first records and the last, or takes it from `options.reading`. Throws a `TableError`
/// where they make no table, and leaves in `layout` what was found until then. The layout refers to the file's bytes.
void detectLayout(const FileBytes& file, const TableOptions& options, TextLayout& layout, Pacer& pacer);

// The steps of `detectLayout`, between which it makes its guesses.

/// Takes the options, and settles the delimiter. Returns the offset from which to look for the table.
std::size_t startLayout(const FileBytes& file, const TableOptions& options, Quoting quoting, TextLayout& layout,
                        Pacer& pacer);

/// The sample from that offset on, which is never empty.
std::vector<Record> firstRecords(const TextLayout& layout, std::size_t offset);

/// Sets the header's position and names the columns. Returns the part of `sample` below the header.
Records placeHeader(TextLayout& layout, Records sample, const TableTop& top, Pacer& pacer);

/// Ends the rows at the offset `footer`, and keeps the first rows as `layout.sample`.
void placeRows(TextLayout& layout, Records rows, std::size_t footer, Pacer& pacer);

/// Turns a record, and its cells as `RecordReader` says they were written, into `row`.
void decodeRow(const Record& record, std::span<const std::string_view> written, const Dialect& dialect, TableRow& row);

} // namespace lloyd
