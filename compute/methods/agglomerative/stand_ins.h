#pragma once

#include "compute/backend/backend.h"

namespace lloyd::agglomerative {

/// Finds the row that stands in for each row while clusters merge. For a row with weight that is the first equal row
/// with weight, which may be the row itself. For any other it is the nearest row with weight. `host` is `points` in
/// host memory.
Buffer<std::uint32_t> findStandIns(const Points& points, const PointsView& host, Pacer& pacer);

/// A byte for each row that says whether it has weight, as `NeighborSearch` takes it. Empty if all rows have.
std::vector<std::uint8_t> rowsWithWeight(const Points& points, Pacer& pacer);

} // namespace lloyd::agglomerative
