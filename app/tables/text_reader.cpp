#include "app/tables/text_reader.h"

#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/left_out.h"
#include "app/tables/standardize.h"
#include "app/tables/table_error.h"
#include "app/tables/text_cells.h"
#include "app/tables/text_notes.h"
#include "compute/core/limits.h"
#include "compute/core/portable.h"
#include "compute/core/text.h"

#include <algorithm>
#include <utility>

namespace lloyd {
namespace {

constexpr auto noNumbers = "it has no column of numbers. If it was split wrongly, give --delimiter";

/// Adds to the sample rows from further down that show what its own could not. Returns false if there are none.
bool addClues(TextLayout& layout, std::span<const TextBlock> blocks) {
    constexpr std::size_t mostCells = 200'000;
    std::vector<std::size_t> clues;
    for (const TextBlock& block : blocks)
        for (const std::size_t offset : block.clues)
            if (offset > layout.sample.back().offset) clues.push_back(offset);
    const std::size_t step = divideUp(clues.size(), std::clamp<std::size_t>(mostCells / layout.names.size(), 1, 500));
    for (std::size_t i = 0; i < clues.size(); i += step) layout.reader(clues[i]).next(layout.sample.emplace_back());
    return !clues.empty();
}

RowMap rowMapOf(std::span<const TextBlock> blocks) {
    std::size_t rows = 0;
    std::vector<std::size_t> leftOut;
    for (const TextBlock& block : blocks) {
        for (const std::uint32_t row : block.leftOut) leftOut.push_back(rows + row);
        rows += block.inputRows;
    }
    return {rows, std::move(leftOut)};
}

/// The values stay in their blocks: joining them would double the memory needed.
RowSource rowsIn(std::vector<TextBlock> blocks, std::size_t columns) {
    struct Part {
        std::size_t firstRow;
        std::vector<double> values;
    };
    RowSource source;
    source.columns = columns;
    auto parts = std::make_shared<std::vector<Part>>();
    for (TextBlock& block : blocks) {
        parts->push_back({source.rows, std::move(block.values)});
        source.rows += parts->back().values.size() / columns;
    }
    source.read = [parts, columns](std::size_t first, std::size_t count, double* out) {
        auto part = std::ranges::upper_bound(*parts, first, {}, &Part::firstRow) - 1;
        std::size_t skipped = (first - part->firstRow) * columns;
        for (std::size_t left = count * columns; left > 0; ++part, skipped = 0) {
            const std::size_t taken = std::min(left, part->values.size() - skipped);
            out = std::copy_n(part->values.data() + skipped, taken, out);
            left -= taken;
        }
    };
    return source;
}

void addNotes(std::vector<std::string>& notes, const std::vector<std::string>& more) {
    notes.insert(notes.end(), more.begin(), more.end());
}

} // namespace

void checkTextFits(const FileBytes& file, const TableOptions& options, Pacer& pacer) {
    if (linesBefore(file.text(), file.text().size()) < options.skipRows.value_or(0) + 3) return; // Too few to judge by.
    TextLayout layout;
    detectLayout(file, options, layout, pacer);
    ColumnPlan plan;
    planColumns(layout, options, plan, pacer);
    const auto sampleBytes = static_cast<double>(layout.sample.back().end - layout.dataOffset);
    const double rows = file.expectedSize() / sampleBytes * static_cast<double>(layout.sample.size());
    // Each value is kept as a double, and then as a float for the engine.
    requireHostMemory(file.expectedSize() +
                          rows * static_cast<double>(plan.used.size() * (sizeof(double) + sizeof(float))),
                      "a table of " + byteSize(file.expectedSize()));
}

Table readText(std::shared_ptr<const FileBytes> file, const TableOptions& options, Pacer& pacer) {
    TextLayout layout;
    detectLayout(*file, options, layout, pacer);
    ColumnPlan plan;
    planColumns(layout, options, plan, pacer);
    std::vector<TextBlock> blocks = parseBlocks(layout, plan, pacer);
    if (addClues(layout, blocks)) {
        const ColumnPlan earlier = plan;
        planColumns(layout, options, plan, pacer);
        if (plan.used != earlier.used || plan.decimals != earlier.decimals) {
            blocks.clear();
            blocks = parseBlocks(layout, plan, pacer);
        }
    }
    if (plan.used.empty()) throw TableError(noNumbers);

    Table table;
    table.rowMap = rowMapOf(blocks);
    const std::vector<std::string> rowNotes = notesOnRows(layout, plan, blocks, pacer);
    if (table.rowMap.clusteredRows() == 0) throw noRowsError(rowNotes);
    table.notes = layout.notes;
    addNotes(table.notes, plan.notes);
    addNotes(table.notes, rowNotes);
    table.columns = plan.columns;
    table.used = plan.used;
    table.dialect = layout.dialect;
    table.dialect.decimal = plan.decimal;
    table.cells = textCells(std::move(file), layout, blocks);
    table.source = rowsIn(std::move(blocks), plan.used.size());
    table.source.columnNames = namesOf(layout.names, plan.used);
    return table;
}

TablePreview previewText(const FileBytes& file, const TableOptions& options, Pacer& pacer) {
    TablePreview preview;
    TextLayout layout;
    ColumnPlan plan;
    try {
        detectLayout(file, options, layout, pacer);
        planColumns(layout, options, plan, pacer);
        if (plan.used.empty()) preview.problem = noNumbers;
    } catch (const TableError& error) {
        preview.problem = error.what();
    }
    preview.dialect = layout.dialect;
    preview.notes = layout.notes;
    if (plan.columns.empty()) return preview;

    preview.dialect.decimal = plan.decimal;
    preview.columns = plan.columns;
    preview.used = plan.used;
    addNotes(preview.notes, plan.notes);
    for (std::size_t column = 0; column < plan.columns.size(); ++column) {
        if (column % columnsPerPoll == 0) pacer.poll();
        std::vector<double> values;
        values.reserve(layout.sample.size());
        for (const Record& row : layout.sample) values.push_back(numberIn(row.cell(column), plan.decimals[column]));
        preview.deviations.push_back(deviationOf(values));
    }
    // The sample is parsed as the whole would be, for the notes on its rows.
    const std::size_t dataEnd = std::exchange(layout.dataEnd, layout.sample.back().end);
    const std::string scope = file.complete() && layout.dataEnd >= dataEnd ? "" : "In the first rows: ";
    const std::vector<TextBlock> blocks = parseBlocks(layout, plan, pacer);
    if (preview.problem.empty())
        for (const std::string& note : notesOnRows(layout, plan, blocks, pacer)) preview.notes.push_back(scope + note);
    const std::size_t rows = std::min(TablePreview::mostRows, layout.sample.size());
    layout.text = layout.text.substr(0, layout.dataEnd);
    textCells(nullptr, layout, blocks)->visit(0, rows, [&](std::size_t, const TableRow& row) {
        preview.rows.emplace_back(row.cells).resize(plan.columns.size());
        pacer.poll();
    });
    return preview;
}

} // namespace lloyd
