#include "app/formats/text/text_reader.h"

#include "app/formats/text/text_cells.h"
#include "app/formats/text/text_notes.h"
#include "app/formats/text/text_sums.h"
#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/portable.h"
#include "compute/core/text.h"

#include <algorithm>
#include <utility>

namespace lloyd {
namespace {

/// Extends the sample with later rows that show what the first rows could not. Returns false if there are none.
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
        source.rows += block.inputRows;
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

/// `file` may be null, if the table is not to outlive the bytes that `layout` refers to.
void takeRows(Table& table, std::shared_ptr<const FileBytes> file, TextLayout& layout, ColumnPlan& plan,
              const TableOptions& options, Pacer& pacer) {
    std::vector<TextBlock> blocks = parseBlocks(layout, plan, pacer);
    if (addClues(layout, blocks)) {
        const ColumnPlan earlier = plan;
        planColumns(layout, options, plan, pacer);
        if (plan.used != earlier.used || plan.decimals != earlier.decimals) {
            blocks.clear();
            blocks = parseBlocks(layout, plan, pacer);
        }
    }
    takeOutSums(layout, plan, blocks, !options.reading && !options.keepsTotals, pacer);
    table.notes = layout.notes;
    addNotes(table.notes, plan.notes);
    addNotes(table.notes, notesOnRows(layout, plan, blocks, pacer));
    table.columns = plan.columns;
    table.used = plan.used;
    table.dialect = layout.dialect;
    table.dialect.decimal = plan.decimal;
    table.cells = textCells(std::move(file), layout, blocks);
    table.source = rowsIn(std::move(blocks), plan.used.size());
    table.rowMap = {table.source.rows, {}};
}

} // namespace

void checkTextFits(const FileBytes& file, const TableOptions& options, Pacer& pacer) {
    if (linesBefore(file.text(), file.text().size()) < options.skipRows.value_or(0) + 3) return; // Too few lines.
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
    return readText(std::move(file), std::move(layout), options, pacer);
}

Table readText(std::shared_ptr<const FileBytes> file, TextLayout layout, const TableOptions& options, Pacer& pacer) {
    ColumnPlan plan;
    planColumns(layout, options, plan, pacer);
    Table table;
    takeRows(table, std::move(file), layout, plan, options, pacer);
    return table;
}

TablePreview previewText(const FileBytes& file, const TableOptions& options, Pacer& pacer) {
    TablePreview preview;
    TextLayout layout;
    ColumnPlan plan;
    try {
        detectLayout(file, options, layout, pacer);
        planColumns(layout, options, plan, pacer);
    } catch (const TableError& error) {
        preview.problem = error.what();
    }
    preview.dialect = layout.dialect;
    preview.notes = layout.notes;
    preview.whole = file.complete();
    // A wrong choice of columns must not keep the user from seeing them.
    if (!preview.problem.empty()) plan.watches.assign(plan.watches.size(), ColumnPlan::Watch::Nothing);
    if (!plan.columns.empty()) takeRows(preview, nullptr, layout, plan, options, pacer);
    return preview;
}

} // namespace lloyd
