#pragma once

#include "compute/methods/gmm/rules/pass.h"

#include <span>
#include <variant>

namespace lloyd::gmm {

/// A mixture as a pass reads it. The pass computes distances and moments in the precision of `values`.
struct Densities {
    PassShape shape;
    std::variant<std::vector<float>, std::vector<double>> values; ///< See `PassShape`.
    double offset = 0; ///< Add this to a log density of the pass to get the true one, in the engine's units.

    bool inDouble() const { return values.index() == 1; }
    std::span<const std::byte> bytes() const {
        return std::visit([](const auto& array) { return std::as_bytes(std::span(array)); }, values);
    }

    /// The point about which a component's moments are summed: its mean, as rounded for the pass.
    double origin(int c, int column) const {
        return std::visit([&](const auto& array) -> double { return array[shape.meanAt(c) + column]; }, values);
    }
};

} // namespace lloyd::gmm
