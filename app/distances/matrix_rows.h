#pragma once

#include "app/tables/row_map.h"
#include "compute/neighbors/pair_tables.h"

namespace lloyd {

/// Ties a matrix's rows and columns to the rows of the files that they came from, some of which may have been left out.
struct MatrixRows {
    RowMap first, second;

    /// For tables of which every row is used.
    static MatrixRows allOf(const PairTables& tables) { return {{tables.rows(), {}}, {tables.columns(), {}}}; }
};

} // namespace lloyd
