#pragma once

#include "compute/core/buffer.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace lloyd {

/// A permutation of the rows. A row's position in it is its *place*.
struct RowOrder {
    Buffer<std::uint32_t> rowAt, placeOf;
};

/// A second interface for `Clusters` that put the rows in an order of their own, as a dendrogram does. The rows of each
/// cluster are consecutive in it.
class OrdersRows {
public:
    virtual ~OrdersRows() = default;

    virtual std::shared_ptr<const RowOrder> rowOrder() const = 0;

    /// The place where the rows of each label begin.
    virtual std::vector<std::size_t> firstPlaces() const = 0;
};

} // namespace lloyd
