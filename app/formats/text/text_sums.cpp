#include "app/formats/text/text_sums.h"

#include "app/formats/text/footer_guess.h"
#include "app/tables/table_writer.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Calls `visit` with the index and the record of each row of a block.
template <typename Visit>
void forEachRow(const TextLayout& layout, const TextBlock& block, const Visit& visit) {
    RecordReader reader = layout.reader(block.begin);
    Record record;
    for (std::size_t row = 0; row < block.inputRows && reader.next(record);)
        if (layout.isRow(record)) visit(row++, record);
}

/// Whether a cell starts or ends with a word for a total, as "Total" and "East Total" do.
bool mentionsTotal(std::string_view cell) {
    return namesTotal(cell) || namesTotal(cell.substr(cell.rfind(' ') + 1)) ||
           namesTotal(cell.substr(0, cell.find(' ')));
}

RowLabel labelOf(const TextLayout& layout, const ColumnPlan& plan, std::span<const TextBlock> blocks, std::size_t row) {
    auto block = blocks.begin();
    for (; row >= block->inputRows; ++block) row -= block->inputRows;
    Record own, neighbor;
    forEachRow(layout, *block, [&](std::size_t index, const Record& record) {
        if (index == row) own = record;
        if (index == (row > 0 ? row - 1 : 1)) neighbor = record;
    });
    // The word counts only if the neighbouring row lacks it, since a category may be called "total fat".
    for (std::size_t column = 0; column < std::min(own.cells.size(), RowRun::mostColumns); ++column)
        if (mentionsTotal(own.cells[column]) && !mentionsTotal(neighbor.cell(column))) return RowLabel::Total;
    for (std::size_t column = 0; column < plan.columns.size(); ++column)
        if (plan.columns[column].kind != ColumnKind::Number && own.cell(column).empty() &&
            !neighbor.cell(column).empty())
            return RowLabel::Lacking;
    return RowLabel::Ordinary;
}

void noteSums(TextLayout& layout, Pacer& pacer) {
    const std::size_t count = layout.sumOffsets.size();
    const std::string line = lineAt(layout.text, layout.sumOffsets.front(), pacer);
    layout.notes.push_back(count == 1
                               ? "The row on " + line + " was left out as a total. To cluster it, give --keep-totals."
                               : counted(count, "row") + " were left out as sums of other rows, the first on " + line +
                                     ". To cluster them, give --keep-totals.");
}

} // namespace

void takeOutSums(TextLayout& layout, const ColumnPlan& plan, std::vector<TextBlock>& blocks, bool search,
                 Pacer& pacer) {
    std::vector<std::size_t>& sums = layout.dialect.sums;
    if (search) {
        std::vector<RowRun> runs;
        runs.reserve(blocks.size());
        for (const TextBlock& block : blocks)
            runs.push_back({block.values, block.inputRows, plan.used.size(), block.digest});
        SumRows found = findSumRows(runs, [&](std::size_t row) { return labelOf(layout, plan, blocks, row); }, pacer);
        sums = std::move(found.rows);
        if (found.lastIsDoubtful)
            layout.notes.emplace_back(
                "The last row was clustered, as its numbers do not prove it a total. If it is one, remove it.");
    }

    std::vector<std::size_t> offsets, changed;
    auto sum = sums.begin();
    for (std::size_t index = 0, first = 0; index < blocks.size(); first += blocks[index++].inputRows) {
        if (sum == sums.end() || *sum >= first + blocks[index].inputRows) continue;
        changed.push_back(index);
        forEachRow(layout, blocks[index], [&](std::size_t row, const Record& record) {
            if (sum == sums.end() || *sum != first + row) return;
            offsets.push_back(record.offset);
            ++sum;
        });
        pacer.poll();
    }
    if (offsets.empty()) return;
    layout.sumOffsets = std::move(offsets);
    if (search) noteSums(layout, pacer);
    Pacer polling = pollingOnly(pacer);
    parallelFor(changed.size(), 1, polling, Phase::Preparation, [&](std::size_t index, std::size_t) {
        TextBlock& block = blocks[changed[index]];
        block = parseBlock(layout, plan, block.begin, block.end);
    });
}

} // namespace lloyd
