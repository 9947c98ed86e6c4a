#pragma once

#include <cmath>
#include <cstdint>

namespace lloyd {

/// A number held as the sum of two doubles: about 32 digits, for sums whose terms nearly cancel.
struct DoubleDouble {
    double high = 0;
    double low = 0;

    static DoubleDouble of(std::int64_t number) {
        const auto rounded = static_cast<double>(number);
        return {rounded, static_cast<double>(number - static_cast<std::int64_t>(rounded))};
    }
    static DoubleDouble sum(double a, double b) {
        const double rounded = a + b;
        const double fromB = rounded - a;
        return {rounded, (a - (rounded - fromB)) + (b - fromB)};
    }
    static DoubleDouble product(double a, double b) { return {a * b, std::fma(a, b, -(a * b))}; }

    DoubleDouble& operator+=(const DoubleDouble& other) {
        const DoubleDouble top = sum(high, other.high);
        return *this = sum(top.high, top.low + low + other.low);
    }
    DoubleDouble operator*(double factor) const {
        const DoubleDouble top = product(high, factor);
        return {top.high, top.low + low * factor};
    }
    double value() const { return high + low; }
};

} // namespace lloyd
