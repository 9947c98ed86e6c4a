#include "app/tables/text_layout.h"

#include "app/tables/column_choice.h"
#include "app/tables/table_error.h"
#include "compute/core/text.h"

#include <algorithm>
#include <map>

namespace lloyd {
namespace {

using Records = std::span<const Record>;

std::string_view cellOf(const Record& record, std::size_t column) {
    return column < record.cells.size() ? record.cells[column] : std::string_view();
}

bool isNumeric(std::string_view cell) {
    return kindOf(cell) == CellKind::Numeric;
}

bool hasNumbers(Records rows, std::size_t column) {
    return std::ranges::any_of(rows, [&](const Record& row) { return isNumeric(cellOf(row, column)); });
}

bool isEmpty(Records rows, std::size_t column) {
    return std::ranges::all_of(rows, [&](const Record& row) { return cellOf(row, column).empty(); });
}

/// The commonest number of cells in a row, and the first to get there among equals.
std::size_t usualWidth(Records rows) {
    std::map<std::size_t, int> votes;
    std::size_t width = rows.front().cells.size();
    for (const Record& row : rows)
        if (const int count = ++votes[row.cells.size()]; count > votes[width]) width = row.cells.size();
    return width;
}

/// A comment, or a lone piece of text above rows of several cells.
bool isTitle(const Record& record, Records below) {
    const std::string_view first = record.cells.front();
    const bool alone = std::all_of(record.cells.begin() + 1, record.cells.end(), std::mem_fn(&std::string_view::empty));
    const std::size_t width = usualWidth(below);
    if (first.starts_with('#') && kindOf(first) == CellKind::Word && (alone || record.cells.size() != width))
        return true;
    return alone && kindOf(first) == CellKind::Word && width > 1 && !isEmpty(below, 1);
}

/// pandas names the columns of a bare array 0, 1, 2 and so on, after an empty cell if it writes the index too.
bool isCountingHeader(const Record& record, Records below) {
    const std::size_t first = record.cells.front().empty() ? 1 : 0;
    for (std::size_t column = first; column < record.cells.size(); ++column)
        if (record.cells[column] != std::to_string(column - first)) return false;
    const auto hasFraction = [](std::string_view cell) { return cell.find_first_of(".,") != std::string_view::npos; };
    const auto allFractions = [&](const Record& row) { return std::ranges::all_of(row.cells, hasFraction); };
    return first == 1 || (record.cells.size() > 1 && std::ranges::all_of(below, allFractions));
}

/// A header has no numbers. Words beside numbers make a data row, so that a mistyped first row is reported, not lost.
bool isHeader(const Record& record, Records below) {
    if (std::ranges::any_of(record.cells, isNumeric)) return false;
    for (std::size_t column = 0; column < record.cells.size(); ++column)
        if (kindOf(record.cells[column]) == CellKind::Word && hasNumbers(below, column)) return true;
    return false;
}

/// The unnamed index that pandas and R put first: whole numbers.
bool isRowNumbers(const TextLayout& layout, Records rows) {
    const auto isWhole = [](const Record& row) {
        return row.cells.front().find_first_not_of("0123456789") == std::string_view::npos;
    };
    return layout.hasHeader && layout.names.front().empty() && std::ranges::all_of(rows, isWhole);
}

void takeNames(TextLayout& layout, const Record& header, Records rows, std::string_view text) {
    const std::size_t width = layout.names.size();
    // A delimiter at the end of only the header, or of only the rows, does no harm.
    for (std::size_t column = std::min(width, header.cells.size()); column < std::max(width, header.cells.size());
         ++column)
        if (!cellOf(header, column).empty() || (column < width && !isEmpty(rows, column)))
            throw TableError("the header on " + lineAt(text, header.offset) + " has " +
                             counted(header.cells.size(), "cell") + ", but the rows below have " + grouped(width) +
                             (layout.dialect.delimiter == ',' && width > header.cells.size()
                                  ? ". If commas in them are decimal commas, save the file with decimal points"
                                  : ""));
    for (std::size_t column = 0; column < width; ++column) layout.names[column] = nameIn(cellOf(header, column));
}

void useNumericColumns(TextLayout& layout, Records rows) {
    std::vector<std::string> leftOut;
    for (std::size_t column = 0; column < layout.names.size(); ++column) {
        if (!hasNumbers(rows, column)) {
            layout.presumedText.push_back(column);
            if (!layout.names[column].empty() || !isEmpty(rows, column))
                leftOut.push_back(describeColumn(layout.names, column));
        } else if (column == 0 && isRowNumbers(layout, rows)) {
            layout.notes.emplace_back("Column 1 has no name and was left out, as row numbers.");
        } else {
            layout.used.push_back(column);
        }
    }
    if (layout.used.empty()) throw TableError("it has no column of numbers");
    if (!leftOut.empty()) layout.notes.push_back("Left out, for holding no numbers: " + listed(leftOut) + ".");
}

/// Above text and numbers, a header such as "country,2023,2024" looks like any other row.
bool mayBeHeader(Records rows) {
    const std::vector<std::string_view>& cells = rows.front().cells;
    return rows.size() > 1 && std::ranges::count(cells, CellKind::Word, kindOf) > 0;
}

/// Semicolons suggest a place where 1.250 means 1250. Only a point that cannot be read that way settles it.
void noteDoubtfulPoints(TextLayout& layout, Records rows) {
    if (layout.dialect.delimiter != ';') return;
    std::string_view doubtful;
    for (const Record& row : rows)
        for (const std::size_t column : layout.used) {
            const std::string_view cell = cellOf(row, column);
            if (cell.find('.') == std::string_view::npos) continue;
            if (!mayGroupThousands(cell)) return;
            if (doubtful.empty()) doubtful = cell;
        }
    if (!doubtful.empty())
        layout.notes.push_back("The point in " + excerpt(doubtful) +
                               " was read as a decimal point. If it separates thousands, save the file without those.");
}

} // namespace

TextLayout detectLayout(std::string_view text, const TableOptions& options) {
    TextLayout layout;
    layout.dialect = detectDialect(text);
    const std::vector<Record> sample = sampleRecords(text, layout.dialect.delimiter);
    if (sample.empty()) throw TableError("it is empty, with no rows");
    if (sample.back().unclosedQuote)
        throw TableError("a quotation mark on " + lineAt(text, sample.back().offset) + " is never closed");

    Records rows = sample;
    while (rows.size() > 1 && isTitle(rows.front(), rows.subspan(1))) rows = rows.subspan(1);
    const Record& first = rows.front();
    const std::string firstLine = lineAt(text, first.offset);
    if (rows.size() < sample.size())
        layout.notes.push_back("The text above " + firstLine + " was left out, as a title.");
    if (rows.size() == 1 && std::ranges::none_of(first.cells, isNumeric)) throw TableError("it has no rows of numbers");

    const bool counting = rows.size() > 1 && isCountingHeader(first, rows.subspan(1));
    if (counting) layout.notes.push_back("The numbers on " + firstLine + " count from 0, and were taken as a header.");
    layout.hasHeader = counting || isHeader(first, rows.subspan(1));
    if (layout.hasHeader)
        rows = rows.subspan(1);
    else if (mayBeHeader(rows))
        layout.notes.push_back("There are numbers on " + firstLine + ", so it was read as data and not as a header.");

    layout.dataOffset = rows.front().offset;
    layout.bytesPerRow = static_cast<double>(text.size());
    if (rows.size() > 1)
        layout.bytesPerRow =
            static_cast<double>(rows.back().offset - layout.dataOffset) / static_cast<double>(rows.size() - 1);
    layout.names.resize(usualWidth(rows));
    if (layout.hasHeader) takeNames(layout, first, rows, text);
    if (options.columns.empty())
        useNumericColumns(layout, rows);
    else
        layout.used = findColumns(layout.names, options.columns);
    noteDoubtfulPoints(layout, rows);
    return layout;
}

} // namespace lloyd
