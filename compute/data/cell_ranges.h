#pragma once

#include <span>
#include <vector>

namespace lloyd {

/// The indices of the row-major `cells` that are NaN or lie outside their column's range, in ascending order.
std::vector<std::size_t> cellsOutside(std::span<const double> cells, std::span<const double> lows,
                                      std::span<const double> highs);

} // namespace lloyd
