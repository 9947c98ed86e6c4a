#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

/// The raw table that 0.1.0, which wrote scenes of formats 2 and 3, made of a file. Its dialect holds what that release
/// decided, so that today's reader gives the same rows from it. Throws an `Error` that names the file.
Table releasedTable(const QString& path, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
