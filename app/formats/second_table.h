#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

/// Reads a table whose rows are to be compared with those of `first`, which was read with the same `options`.
///
/// Its columns are put in the order of `first`'s: by name where both tables have that name, and otherwise by position,
/// with a note where the two may disagree. Standardizing uses `first`'s means and deviations, so that equal rows stay
/// equal. Throws an `Error` as `readTable` does, or if the tables differ in how many columns they use.
Table readSecondTable(const QString& path, const Table& first, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
