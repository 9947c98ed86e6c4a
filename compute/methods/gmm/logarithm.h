#pragma once

#include <cmath>
#include <numbers>

namespace lloyd::gmm {

/// The natural logarithm of a positive number. Unlike the C library's, it has the same last bit on every machine.
inline double logarithm(double x) {
    int power = 0;
    std::frexp(x * std::numbers::sqrt2 / 2, &power);
    const double m = std::ldexp(x, -power), ratio = (m - 1) / (m + 1);
    double sum = 0;
    for (int odd = 21; odd > 0; odd -= 2) sum = sum * ratio * ratio + 2.0 / odd;
    return power * std::numbers::ln2 + sum * ratio;
}

} // namespace lloyd::gmm
