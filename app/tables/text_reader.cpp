#include "app/tables/text_reader.h"

#include "app/tables/column_choice.h"
#include "app/tables/table_error.h"
#include "app/tables/text_layout.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <algorithm>
#include <atomic>

namespace lloyd {
namespace {

struct Fault {
    std::size_t offset = 0;
    std::string cause; ///< What follows "line 12" in the message.
};

/// A run of whole records, which one thread parses.
struct Block {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t firstRow = 0;
    std::vector<double> values = {};
    std::optional<Fault> fault = {};
    std::size_t lastRecord = 0, firstEmptyRow = std::string_view::npos; ///< Offsets in the text.
};

std::vector<Block> splitIntoBlocks(std::string_view text, const TextLayout& layout, Pacer& pacer) {
    constexpr std::size_t blockBytes = std::size_t{1} << 16;
    std::vector<Block> blocks;
    Record record;
    for (std::size_t begin = layout.dataOffset; begin < text.size(); begin = blocks.back().end) {
        std::size_t end = std::min(text.find_first_of("\r\n", begin + blockBytes), text.size());
        // Only by reading up to a line break can one tell whether it is inside quotation marks.
        if (text.substr(begin, end - begin).find('"') != std::string_view::npos) {
            RecordReader reader(text, layout.dialect.delimiter, begin);
            while (reader.position() < end && reader.next(record)) {
            }
            end = reader.position();
        }
        blocks.push_back({begin, end});
        pacer.poll();
    }
    return blocks;
}

std::string whyNotANumber(std::string_view cell, const Punctuation& dialect) {
    switch (kindOf(cell)) {
    case CellKind::Missing:
        return (cell.empty() ? "the cell is empty" : excerpt(cell) + " is a missing or infinite value") +
               ". Fill it in, remove the row, or leave the column out with --columns";
    case CellKind::Word: return excerpt(cell) + " is not a number. Correct it, or leave the column out with --columns";
    case CellKind::Numeric: break;
    }
    if (dialect.decimalComma && parseNumber(cell))
        return excerpt(cell) +
               " has a point, but other cells have a decimal comma. Use one mark, and no thousands separators";
    if (parseCommaNumber(cell))
        return "the comma in " + excerpt(cell) +
               " may be a decimal mark or a thousands separator. Save the file with decimal points and no separators";
    return excerpt(cell) +
           " is not a plain number, or is out of range. Save the file with no units or thousands separators";
}

/// Appends the record's numbers to `values`, or says what is wrong with it.
std::optional<std::string> parseRecord(const Record& record, const TextLayout& layout, std::vector<double>& values) {
    if (record.unclosedQuote) return " has a quotation mark that is never closed";
    if (record.cells.size() != layout.names.size())
        return " has " + counted(record.cells.size(), "cell") + ", but other rows have " + grouped(layout.names.size());
    const auto inColumn = [&](std::size_t column) { return ", " + describeColumn(layout.names, column) + ": "; };
    for (const std::size_t column : layout.used) {
        const std::optional<double> value = layout.dialect.number(record.cells[column]);
        if (!value) return inColumn(column) + whyNotANumber(record.cells[column], layout.dialect);
        values.push_back(*value);
    }
    for (const std::size_t column : layout.presumedText)
        if (layout.dialect.number(record.cells[column]))
            return inColumn(column) + excerpt(record.cells[column]) +
                   " is a number in a column that began with none. Choose the columns with --columns";
    return std::nullopt;
}

void parseBlock(Block& block, std::string_view text, const TextLayout& layout) {
    RecordReader reader(text.substr(0, block.end), layout.dialect.delimiter, block.begin);
    for (Record record; !block.fault && reader.next(record); block.lastRecord = record.offset)
        if (auto cause = parseRecord(record, layout, block.values)) block.fault = {record.offset, std::move(*cause)};
    block.firstEmptyRow = reader.firstEmptyRow();
    block.values.shrink_to_fit();
}

void parseBlocks(std::vector<Block>& blocks, std::string_view text, const TextLayout& layout, Pacer& pacer) {
    // Blocks before a faulty one are still parsed, so the fault reported is the first on any number of threads.
    std::atomic<std::size_t> faulty = blocks.size();
    parallelFor(blocks.size(), 1, pacer, Phase::Preparation, [&](std::size_t index, std::size_t) {
        if (index > faulty) return;
        parseBlock(blocks[index], text, layout);
        if (blocks[index].fault) faulty = index;
    });
    for (const Block& block : blocks)
        if (block.fault) throw TableError(lineAt(text, block.fault->offset) + block.fault->cause);
}

/// Empty rows among the data put the labels after them out of line with the file's rows.
void noteEmptyRows(const std::vector<Block>& blocks, std::string_view text, std::vector<std::string>& notes) {
    if (blocks.empty()) return;
    const std::size_t first = std::ranges::min_element(blocks, {}, &Block::firstEmptyRow)->firstEmptyRow;
    if (first < std::ranges::max_element(blocks, {}, &Block::lastRecord)->lastRecord)
        notes.push_back("Rows whose cells are all empty are left out, and get no label. The first is on " +
                        lineAt(text, first) + ".");
}

/// The values stay in their blocks: joining them would double the memory needed.
RowSource rowsIn(std::vector<Block> blocks, std::size_t columns) {
    RowSource source;
    source.columns = columns;
    for (Block& block : blocks)
        block.firstRow = std::exchange(source.rows, source.rows + block.values.size() / columns);
    source.read = [all = std::make_shared<const std::vector<Block>>(std::move(blocks)),
                   columns](std::size_t first, std::size_t count, double* out) {
        auto block = std::ranges::upper_bound(*all, first, {}, &Block::firstRow) - 1;
        std::size_t skipped = (first - block->firstRow) * columns;
        for (std::size_t left = count * columns; left > 0; ++block, skipped = 0) {
            const std::size_t taken = std::min(left, block->values.size() - skipped);
            out = std::copy_n(block->values.data() + skipped, taken, out);
            left -= taken;
        }
    };
    return source;
}

} // namespace

Table readText(std::string_view text, const TableOptions& options, Pacer& pacer) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    constexpr char dosEndOfFile = '\x1a';
    while (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    if (text.ends_with(dosEndOfFile)) text.remove_suffix(1);

    TextLayout layout = detectLayout(text, options);
    const double rows = static_cast<double>(text.size()) / layout.bytesPerRow;
    requireHostMemory(rows * static_cast<double>(layout.used.size() * sizeof(double)),
                      "a table of " + byteSize(static_cast<double>(text.size())));
    std::vector<Block> blocks = splitIntoBlocks(text, layout, pacer);
    parseBlocks(blocks, text, layout, pacer);
    noteEmptyRows(blocks, text, layout.notes);

    Table table;
    table.source = rowsIn(std::move(blocks), layout.used.size());
    table.dialect.header = layout.hasHeader;
    table.notes = std::move(layout.notes);
    table.source.columnNames = namesOf(layout.names, layout.used);
    return table;
}

} // namespace lloyd
