#include "app/tables/scaling.h"

namespace lloyd {

std::vector<double> Scaling::standardized(std::span<const double> rows) const {
    std::vector<double> result(rows.begin(), rows.end());
    for (std::size_t i = 0; i < result.size() && !empty(); ++i) result[i] = standardized(i % mean.size(), rows[i]);
    return result;
}

std::vector<double> Scaling::original(std::span<const double> rows) const {
    std::vector<double> result(rows.begin(), rows.end());
    for (std::size_t i = 0; i < result.size() && !empty(); ++i) result[i] = original(i % mean.size(), rows[i]);
    return result;
}

} // namespace lloyd
