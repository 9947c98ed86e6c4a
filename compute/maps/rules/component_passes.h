#pragma once

#include "compute/maps/rules/component_rules.h"

#include <functional>
#include <span>
#include <vector>

namespace lloyd::components {

/// The passes over a set of points that principal components need. `component_rules.h` defines their results.
class ComponentPasses {
public:
    using Product = std::function<std::vector<double>(const std::vector<double>&)>;

    virtual ~ComponentPasses() = default;

    /// The weighted sum of each stretch of each column, column after column.
    virtual std::vector<double> columnSums() = 0;

    /// Copies `rows`, and returns what multiplies their covariance with a vector. That must not outlive this object.
    virtual Product covariance(std::span<const double> mean, std::span<const std::size_t> rows) = 0;

    /// The spreads along the `mostComponents` directions, stretch after stretch.
    virtual std::vector<Spread> spreads(std::span<const Axes> columns) = 0;
};

} // namespace lloyd::components
