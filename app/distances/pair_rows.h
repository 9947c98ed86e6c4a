#pragma once

#include "app/subjects/subject.h"

#include <lloyd/distances.h>

namespace lloyd {

/// The rows of `data` for a matrix of `metric`: of an image, its distinct colours. Any parts of them give the same bits
/// as the whole, and as the command line. Call on the worker's thread.
RowSource pairRows(const Subject& subject, Metric metric, Pacer& pacer);

RowSource rowRange(RowSource source, std::size_t first, std::size_t count);
RowSource pickedRows(RowSource source, std::vector<std::size_t> rows);

} // namespace lloyd
