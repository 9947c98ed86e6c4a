#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

/// Reads delimited text or a NumPy array, recognised by its content. What cannot be read for certain throws an `Error`
/// that names the file, the place and the cause. An array's values are not looked at here: `Dataset` refuses those
/// that are not finite.
Table readTable(const QString& path, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
