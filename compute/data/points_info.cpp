#include "compute/data/points_info.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/data/scales.h"

#include <cmath>

namespace lloyd {

namespace {

/// Returns `convert(index, column)` for each of `count` row-major values. Of several errors, it throws the first.
template <typename T>
std::vector<T> converted(std::size_t count, std::size_t columns, Pacer& pacer, auto convert) {
    constexpr std::size_t grain = 64 << 10;
    std::vector<T> values = roomFor<T>(count);
    const auto fill = [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin, column = i % columns; i < end; ++i, column = column + 1 == columns ? 0 : column + 1)
            values[i] = convert(i, column);
    };
    inPieces(count, 1, pacer, [&](std::size_t first, std::size_t last) {
        faultIn(values.data() + first, (last - first) * sizeof(T));
        values.resize(last);
        try {
            parallelFor(last - first, grain,
                        [&](std::size_t begin, std::size_t end) { fill(first + begin, first + end); });
        } catch (const Error&) {
            fill(first, last); // The threads may have met a later error sooner.
        }
    });
    return values;
}

} // namespace

std::vector<double> PointsInfo::toUser(std::span<const float> points) const {
    Pacer unwatched;
    return toUser(points, unwatched);
}

std::vector<double> PointsInfo::toUser(std::span<const float> points, Pacer& pacer) const {
    return converted<double>(points.size(), columns, pacer, [&](std::size_t i, std::size_t column) {
        return units.shift[column] + std::ldexp(double{points[i]}, -units.exponent);
    });
}

std::vector<float> PointsInfo::fromUser(std::span<const double> points) const {
    Pacer unwatched;
    return fromUser(points, unwatched);
}

std::vector<float> PointsInfo::fromUser(std::span<const double> points, Pacer& pacer) const {
    const double scale = std::ldexp(1.0, units.exponent);
    return converted<float>(points.size(), columns, pacer, [&](std::size_t i, std::size_t column) {
        const double value = (points[i] - units.shift[column]) * scale;
        if (!(std::abs(value) <= farthestValue))
            throw Error("Centroid " + std::to_string(i / columns + 1) + ", column " + std::to_string(column + 1) +
                        (std::isfinite(points[i]) ? ", is too far from the data for its distances to be computed."
                                                  : ", is not a finite number."));
        return static_cast<float>(value);
    });
}

double PointsInfo::inertiaToUser(double inertia) const {
    return std::ldexp(inertia * weightUnit, -2 * units.exponent);
}

} // namespace lloyd
