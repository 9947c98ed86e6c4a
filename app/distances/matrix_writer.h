#pragma once

#include "app/distances/matrix_rows.h"
#include "app/tables/table_writer.h"
#include "compute/neighbors/pairs.h"

namespace lloyd {

/// Computes the matrix and writes it tile by tile, with no header in text, and leaves `file` for the caller to commit.
///
/// Cell (i, j) belongs to input rows i and j, so a row that was left out has NaN throughout. Cells are float32, or
/// float64 where `PairTables::unit` is not 1. `alsoTo`, if set, gets each tile too. Throws an `Error` before any work
/// if the disk plainly has no room.
void writeMatrix(OutputFile& file, TableFormat format, Pairs& pairs, const MatrixRows& rows, Pacer& pacer,
                 const TileSink& alsoTo = {});

} // namespace lloyd
