#pragma once

#include "app/subjects/subject.h"

#include <lloyd/distances.h>

namespace lloyd {

/// Returns the subject's rows, or an image's distinct colours, for a matrix of `metric`. Any subset of them gives the
/// same cells, to the bit, as the whole and as the command line. Call it on the worker's thread.
RowSource pairRows(const Subject& subject, Metric metric, Pacer& pacer);

RowSource rowRange(RowSource source, std::size_t first, std::size_t count);
RowSource pickedRows(RowSource source, std::vector<std::size_t> rows);

} // namespace lloyd
