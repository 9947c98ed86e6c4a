#pragma once

#include "app/report/markup.h"

namespace lloyd {

// The parts of a report that say how its result came about.

/// What became of each column, and how many rows were left out. It is made from the decisions, and not from the
/// table's notes, which may quote cells.
Markup preparationOf(const TableResult& result);

/// The method, its settings, and the command that repeats the run.
Markup methodOf(const TableResult& result, Pacer& pacer);

} // namespace lloyd
