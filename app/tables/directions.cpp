#include "app/tables/directions.h"

#include "compute/data/row_filters.h"

#include <algorithm>

namespace lloyd {

TableOptions keepingAngles(TableOptions options) {
    if (!options.standardize) options.standardize = false;
    if (!options.logs) options.logs.emplace();
    return options;
}

void leaveOutZeroRows(Table& table, Pacer& pacer) {
    const std::vector<std::size_t> zeros = zeroRowsOf(table.source, pacer);
    if (zeros.empty()) return;
    if (zeros.size() == table.source.rows) throw Error("Every row is all zeros, but a cosine needs a direction.");
    std::vector<std::size_t> leftOut = table.rowMap.leftOut();
    for (const std::size_t row : zeros) leftOut.push_back(table.rowMap.inputRow(row));
    std::ranges::sort(leftOut);
    table.rowMap = {table.rowMap.inputRows(), std::move(leftOut)};
    table.source = withoutRows(std::move(table.source), zeros);
    table.notes.push_back(zeroRowsNote(zeros.size()));
}

} // namespace lloyd
