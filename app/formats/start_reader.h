#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

struct Start {
    std::vector<double> centroids; ///< Row-major, in the order of the data's columns.
    std::vector<std::string> notes;
};

/// Reads a table of `k` starting centroids for data with these columns. Columns are matched by name where the file
/// has all of the data's names, and otherwise by position, with a note if it has other names. Throws an `Error` if the
/// table has another shape.
Start readStart(const QString& path, int k, const std::vector<std::string>& columnNames, Pacer& pacer);

} // namespace lloyd
