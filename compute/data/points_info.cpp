#include "compute/data/points_info.h"

#include "compute/data/scales.h"

#include <cmath>

namespace lloyd {

std::vector<double> PointsInfo::toUser(std::span<const float> points) const {
    std::vector<double> user(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        user[i] = units.shift[i % columns] + std::ldexp(double{points[i]}, -units.exponent);
    return user;
}

std::vector<float> PointsInfo::fromUser(std::span<const double> points) const {
    std::vector<float> narrowed(points.size());
    const double scale = std::ldexp(1.0, units.exponent);
    for (std::size_t i = 0, column = 0; i < points.size(); ++i, column = column + 1 == columns ? 0 : column + 1) {
        const double value = (points[i] - units.shift[column]) * scale;
        if (!(std::abs(value) <= farthestValue))
            throw Error("Centroid " + std::to_string(i / columns + 1) + ", column " + std::to_string(column + 1) +
                        (std::isfinite(points[i]) ? ", is too far from the data for its distances to be computed."
                                                  : ", is not a finite number."));
        narrowed[i] = static_cast<float>(value);
    }
    return narrowed;
}

double PointsInfo::inertiaToUser(double inertia) const {
    return std::ldexp(inertia * weightUnit, -2 * units.exponent);
}

} // namespace lloyd
