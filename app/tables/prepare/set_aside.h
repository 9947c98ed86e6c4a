#pragma once

#include "app/tables/row_set.h"
#include "app/tables/table.h"

namespace lloyd {

/// Leaves `rows` out of a prepared table, and prepares the others again. They keep their columns and transforms, but
/// the scaling and the values for gaps are measured on them alone, so that an outlier which is left out has no more
/// effect.
///
/// It needs the table's cells, but neither its values nor its file. Throws an `Error` if no row would be left.
void setRowsAside(Table& table, const RowSet& rows, const TableOptions& options, Pacer& pacer);

} // namespace lloyd
