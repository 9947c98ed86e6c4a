#pragma once

#include "compute/core/float_bits.h"
#include "compute/image/pixels.h"

#include <cmath>

// 8-bit sRGB to CIELAB (D65) and OKLab, and back. The libraries' `pow` and `cbrt` differ between host and device, so
// these use a table and plain arithmetic, which give the same bits on both.

namespace lloyd {

struct Triple {
    float x, y, z;

    /// The product of the matrix that has these rows with this vector.
    LLOYD_PORTABLE Triple times(Triple first, Triple second, Triple third) const {
        return {dot(first), dot(second), dot(third)};
    }
    LLOYD_PORTABLE float dot(Triple other) const { return x * other.x + y * other.y + z * other.z; }
};

/// The light that each 8-bit level stands for, from 0 to 1.
struct LinearLevels {
    float light[256] = {};

    LLOYD_PORTABLE constexpr LinearLevels() {
        for (int level = 0; level < 256; ++level) {
            // The power of 2.4 is a square times its own fifth root, which Newton's method finds.
            const double base = (level / 255.0 + 0.055) / 1.055, square = base * base;
            double root = 1;
            for (int step = 0; step < 16; ++step) root = (4 * root + square / (root * root * root * root)) / 5;
            light[level] = static_cast<float>(level <= 10 ? level / 255.0 / 12.92 : square * root);
        }
    }
};

LLOYD_PORTABLE inline float lightOf(unsigned level) {
    static constexpr LinearLevels levels;
    return levels.light[level];
}

/// The level whose light is nearest.
LLOYD_PORTABLE inline unsigned levelOf(float light) {
    unsigned level = 0;
    for (unsigned step = 128; step > 0; step /= 2)
        if (2 * light > lightOf(level + step - 1) + lightOf(level + step)) level += step;
    return level;
}

LLOYD_PORTABLE inline float cubeRoot(float value) {
    if (value <= 0) return 0;
    // A third of the exponent is within 6%, and each of Halley's steps cubes that error.
    const std::uint32_t bits = floatBits(value) / 3 + floatBits(1) / 3 * 2;
    float root = 0;
    memcpy(&root, &bits, sizeof root);
    for (int step = 0; step < 2; ++step) {
        const float cube = root * root * root;
        root += root * (value - cube) / (2 * cube + value);
    }
    return root;
}

/// CIELAB's curve is a straight line up to this, and a cube root from there.
constexpr float labKnee = 6.0F / 29;

LLOYD_PORTABLE inline float labCurve(float light) {
    return light > labKnee * labKnee * labKnee ? cubeRoot(light) : light / (3 * labKnee * labKnee) + 4.0F / 29;
}

LLOYD_PORTABLE inline float inverseLabCurve(float value) {
    return value > labKnee ? value * value * value : (value - 4.0F / 29) * (3 * labKnee * labKnee);
}

/// From linear red, green and blue.
LLOYD_PORTABLE inline Triple labOf(Triple light) {
    // X, Y and Z as shares of white's.
    const Triple xyz = light.times({0.4339499F, 0.3762098F, 0.1898403F}, {0.2126729F, 0.7151521F, 0.0721750F},
                                   {0.0177566F, 0.1094680F, 0.8727754F});
    const float x = labCurve(xyz.x), y = labCurve(xyz.y), z = labCurve(xyz.z);
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

LLOYD_PORTABLE inline Triple lightOfLab(Triple lab) {
    const float y = (lab.x + 16) / 116;
    return Triple{inverseLabCurve(y + lab.y / 500), inverseLabCurve(y), inverseLabCurve(y - lab.z / 200)}.times(
        {3.0799551F, -1.5371390F, -0.5428161F}, {-0.9212586F, 1.8760111F, 0.0452475F},
        {0.0528874F, -0.2040259F, 1.1511385F});
}

/// From linear red, green and blue, with Björn Ottosson's matrices.
LLOYD_PORTABLE inline Triple oklabOf(Triple light) {
    const Triple cones = light.times({0.41222147F, 0.53633254F, 0.05144599F}, {0.21190350F, 0.68069955F, 0.10739696F},
                                     {0.08830246F, 0.28171884F, 0.62997870F});
    return Triple{cubeRoot(cones.x), cubeRoot(cones.y), cubeRoot(cones.z)}.times(
        {0.21045426F, 0.79361779F, -0.00407205F}, {1.97799850F, -2.42859221F, 0.45059371F},
        {0.02590404F, 0.78277177F, -0.80867577F});
}

LLOYD_PORTABLE inline Triple lightOfOklab(Triple oklab) {
    const auto [l, m, s] =
        oklab.times({1, 0.39633778F, 0.21580376F}, {1, -0.10556135F, -0.06385417F}, {1, -0.08948418F, -1.29148555F});
    return Triple{l * l * l, m * m * m, s * s * s}.times({4.07674166F, -3.30771159F, 0.23096993F},
                                                         {-1.26843800F, 2.60975740F, -0.34131940F},
                                                         {-0.00419609F, -0.70341861F, 1.70761470F});
}

} // namespace lloyd
