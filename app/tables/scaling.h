#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace lloyd {

/// The last step for each feature: z = (value - mean) / deviation. An empty scaling changes nothing.
struct Scaling {
    std::vector<double> mean = {};
    std::vector<double> deviation = {}; ///< Always above 0. For z-scores it is the population's, or 1 for a constant.

    bool empty() const { return mean.empty(); }

    double standardized(std::size_t column, double value) const {
        if (empty()) return value;
        const double offset = value - mean[column], unit = deviation[column];
        return std::isinf(offset) ? value / unit - mean[column] / unit : offset / unit;
    }
    double original(std::size_t column, double z) const {
        return empty() ? z : std::fma(z, deviation[column], mean[column]);
    }

    /// These convert whole row-major rows, such as centroids.
    std::vector<double> standardized(std::span<const double> rows) const;
    std::vector<double> original(std::span<const double> rows) const;

    bool operator==(const Scaling&) const = default;
};

} // namespace lloyd
