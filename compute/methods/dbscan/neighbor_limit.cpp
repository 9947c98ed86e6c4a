#include "compute/methods/dbscan/neighbor_limit.h"

#include "compute/core/random.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lloyd::dbscan {
namespace {

/// Float32 rounds a value by up to half of this share of it.
constexpr double precision = std::numeric_limits<float>::epsilon();

std::vector<float> someRows(const Points& points) {
    const PointsInfo& info = points.info();
    std::vector<std::size_t> rows(std::min(info.rows, std::clamp<std::size_t>(4096 / info.columns, 8, 256)));
    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i] = rows.size() == info.rows ? i : Random(0).bits(i) % info.rows;
    return points.rows(rows);
}

/// The greatest power of ten up to `eps` of which the values are multiples, in the engine's units; or 0 if there is
/// none within the digits of float32. The engine's origin is itself a value of each column.
double gridStep(const Points& points, double eps) {
    const std::vector<float> values = someRows(points);
    const int exponent = points.info().units.exponent;
    double power = 1;
    while (power < eps) power *= 10;
    while (power > eps * (1 + precision)) power /= 10;
    for (int digits = 0; digits < 7; ++digits, power /= 10) {
        const double step = std::ldexp(power, exponent);
        if (std::ranges::all_of(values, [&](double value) {
                return std::abs(value - step * std::rint(value / step)) <= std::abs(value) * precision;
            }))
            return step;
    }
    return 0;
}

/// The most by which rounding can change a squared distance of about `radius` squared. It is capped, since one far
/// outlier says nothing of the other rows' precision.
double roundingError(const PointsInfo& info, double radius) {
    double farthest = 0;
    for (std::size_t j = 0; j < info.columns; ++j) {
        const double reach = std::max(info.userHigh[j] - info.units.shift[j], info.units.shift[j] - info.userLow[j]);
        farthest = std::hypot(farthest, std::ldexp(reach, info.units.exponent));
    }
    const double ofSum = radius * static_cast<double>(info.columns + 2);
    return radius * std::min(precision * (2 * farthest + ofSum), radius / 256);
}

} // namespace

float neighborLimit(const Points& points, double eps) {
    // The bounds lie beyond every distance that the engine can have.
    const double radius = std::clamp(std::ldexp(eps, points.info().units.exponent), 0x1p-80, 0x1p63);
    double limit = radius * radius;
    if (const double step = gridStep(points, eps); step > 0) {
        constexpr double roundingOfDoubles = 1 + 1e-13;
        const double steps = std::floor(limit / (step * step) * roundingOfDoubles);
        const double middle = (steps + 0.5) * step * step, error = roundingError(points.info(), radius);
        if (std::isfinite(middle)) limit = std::clamp(middle, limit - error, limit + error);
    }
    const auto narrowed = static_cast<float>(limit);
    return narrowed > limit ? std::nextafter(narrowed, 0.0F) : narrowed;
}

bool isRoundedCoarsely(const Points& points, double eps) {
    const PointsInfo& info = points.info();
    const double one = std::ldexp(1.0, info.units.exponent), radius = std::ldexp(eps, info.units.exponent);
    const double fine = radius / 32 / precision; // Values up to this size have steps of at most 1/32 of the radius.
    const std::vector<float> values = someRows(points);
    // Float32 holds whole numbers exactly up to 2^24.
    const bool whole = std::ranges::all_of(values, [&](double value) { return std::fmod(value, one) == 0; });
    const double limit = whole ? std::max(fine, 0x1p24 * one) : fine;
    std::size_t coarse = 0;
    for (std::size_t first = 0; first < values.size(); first += info.columns)
        coarse += std::ranges::any_of(std::span(values).subspan(first, info.columns),
                                      [&](double value) { return std::abs(value) > limit; });
    return 10 * coarse * info.columns >= values.size();
}

} // namespace lloyd::dbscan
