#pragma once

#include "app/distances/matrix_rows.h"
#include "app/tables/table_writer.h"
#include "compute/neighbors/neighbors.h"

namespace lloyd {

/// Finds `count` neighbours of each row and writes them band by band, and leaves `file` for the caller to commit.
///
/// Each input row gets a line: its own number, the numbers of its neighbours from the nearest on, and their distances.
/// The numbers are of input rows, from 0. A row that was left out has -1 and NaN. Text has a header, and .npy is
/// float64. `alsoTo`, if set, gets each band too. Throws an `Error` before any work if the disk plainly has no room.
void writeNeighbors(OutputFile& file, TableFormat format, Pairs& pairs, std::size_t count, const MatrixRows& rows,
                    Pacer& pacer, const NeighborSink& alsoTo = {});

} // namespace lloyd
