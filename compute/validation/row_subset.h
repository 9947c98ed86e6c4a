#pragma once

#include "compute/core/random.h"
#include "compute/data/dataset.h"

namespace lloyd {

/// Draws `count` of `rows` rows without replacement, in ascending order.
std::vector<std::size_t> drawRows(std::size_t rows, std::size_t count, const Random& random);

/// Some rows of `all`, in the same units.
std::shared_ptr<const Dataset> subsetOf(const Dataset& all, std::span<const std::size_t> rows, Pacer& pacer);

} // namespace lloyd
