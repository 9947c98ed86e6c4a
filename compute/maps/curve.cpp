#include "compute/maps/curve.h"

namespace lloyd::maps {

Curve fitCurve(double minDistance) {
    constexpr int samples = 300, iterations = 40;
    double logA = 0, b = 1;
    for (int iteration = 0; iteration < iterations; ++iteration) { // These are Gauss-Newton steps of half the length.
        double aa = 0, ab = 0, bb = 0, alongA = 0, alongB = 0;
        for (int i = 1; i < samples; ++i) {
            const double distance = 3.0 * i / (samples - 1), logSquare = 2 * std::log(distance);
            const double fitted = 1 / (1 + std::exp(logA + b * logSquare));
            const double error = std::fmin(1, std::exp(minDistance - distance)) - fitted;
            const double slopeA = fitted * (fitted - 1), slopeB = slopeA * logSquare;
            aa += slopeA * slopeA;
            ab += slopeA * slopeB;
            bb += slopeB * slopeB;
            alongA += slopeA * error;
            alongB += slopeB * error;
        }
        const double twiceDeterminant = 2 * (aa * bb - ab * ab);
        logA += (bb * alongA - ab * alongB) / twiceDeterminant;
        b += (aa * alongB - ab * alongA) / twiceDeterminant;
    }
    // Rounding hides the last digits of `exp` and `log`, in which C libraries differ.
    const auto rounded = [](double value) { return static_cast<float>(std::round(value * 4096) / 4096); };
    return {rounded(std::exp(logA)), rounded(b)};
}

} // namespace lloyd::maps
