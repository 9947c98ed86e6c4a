#pragma once

#include "app/formats/table_reader.h"
#include "tests/app/tables/table_samples.h"

namespace lloyd::test {

/// A file as its format's reader gives it, with no preparation.
inline Table rawTable(const QString& path, const TableOptions& options = {}) {
    Pacer pacer;
    return readTable(path, options, pacer, [](Table&) {});
}

/// A line for each row, with bars between the cells. In a typed format, text has quotation marks and nothing else has.
inline QString writtenRows(const Table& table) {
    QStringList lines;
    table.cells->visit(0, table.rowMap.inputRows(),
                       [&](std::size_t, const TableRow& row) { lines << joined(row.written); });
    return lines.join('\n');
}

} // namespace lloyd::test
