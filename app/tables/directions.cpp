#include "app/tables/directions.h"

#include "compute/data/row_filters.h"

namespace lloyd {

TableOptions keepingAngles(TableOptions options) {
    if (!options.standardize) options.standardize = false;
    if (!options.logs) options.logs.emplace();
    return options;
}

void leaveOutRows(Table& table, std::vector<std::size_t> rows, Pacer& pacer) {
    const std::vector<std::size_t>& before = table.rowMap.leftOut();
    std::vector<std::size_t> leftOut;
    leftOut.reserve(before.size() + rows.size());
    std::size_t passed = 0; // How many of the rows that were left out before lie above this one.
    for (const std::size_t row : rows) {
        if (leftOut.size() % 65'536 == 0) pacer.poll();
        while (passed < before.size() && before[passed] <= row + passed) leftOut.push_back(before[passed++]);
        leftOut.push_back(row + passed);
    }
    leftOut.insert(leftOut.end(), before.begin() + static_cast<std::ptrdiff_t>(passed), before.end());
    table.rowMap = {table.rowMap.inputRows(), std::move(leftOut)};
    table.source = withoutRows(std::move(table.source), std::move(rows));
}

void leaveOutZeroRows(Table& table, Pacer& pacer) {
    const std::vector<std::size_t> zeros = zeroRowsOf(table.source, pacer);
    if (zeros.empty()) return;
    if (zeros.size() == table.source.rows) throw Error("Every row is all zeros, but a cosine needs a direction.");
    leaveOutRows(table, zeros, pacer);
    table.notes.push_back(zeroRowsNote(zeros.size()));
}

} // namespace lloyd
