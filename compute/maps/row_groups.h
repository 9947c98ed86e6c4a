#pragma once

#include "compute/core/random.h"
#include "compute/maps/rules/map_passes.h"

namespace lloyd::maps {

/// Group g has the rows `members[starts[g]]` up to `members[starts[g + 1]]`, in ascending order.
struct RowGroups {
    Buffer<std::uint32_t> members;
    std::vector<std::uint32_t> starts;

    std::size_t count() const { return starts.size() - 1; }
    std::uint32_t size(std::size_t group) const { return starts[group + 1] - starts[group]; }
};

/// Sorts rows by their `labels`, which are below `count`.
RowGroups groupRows(std::span<const std::uint16_t> labels, std::size_t count, Pacer& pacer);

/// The mean of each group that is not empty.
Rows meansOf(MapPasses& passes, const Rows& rows, RowGroups groups);

/// One row at random from each of `count` equal stretches of `rows`, which must have at least that many.
Rows sampleOf(MapPasses& passes, const Rows& rows, std::size_t count, Random random);

} // namespace lloyd::maps
