#pragma once

#include "compute/core/portable.h"
#include "compute/image/pixels.h"

#include <cmath>

// Where a colour lies as a point. The user's units and the engine's are the same.
//
// An opaque image has three columns: red, green and blue from 0 to 255. Any other has four: those three times
// alpha / 255, so that a colour counts as much as it shows, and alpha. Clear and opaque are set `alphaGap` apart from
// the alphas in between, which keeps the three kinds of pixel in clusters of their own.

namespace lloyd {

constexpr float alphaGap = 2048;

/// Coordinates are multiples of 1 / colorGrid, so that their sums and squares are exact integers.
constexpr float colorGrid = 256;

LLOYD_PORTABLE constexpr unsigned alphaOf(Argb color) {
    return color >> 24;
}

/// Red, green or blue for 0, 1 or 2.
LLOYD_PORTABLE constexpr unsigned channelOf(Argb color, int channel) {
    return color >> (16 - 8 * channel) & 0xff;
}

/// All clear pixels are one colour, whatever lies under them.
LLOYD_PORTABLE constexpr Argb visibleColor(Argb color) {
    return alphaOf(color) == 0 ? 0 : color;
}

LLOYD_PORTABLE inline float colorCoordinate(Argb color, int column) {
    const auto alpha = static_cast<float>(alphaOf(color));
    if (column == 3) return alpha == 0 ? -alphaGap : (alpha == 255 ? alpha + alphaGap : alpha);
    return rintf(static_cast<float>(channelOf(color, column)) * alpha * colorGrid / 255) / colorGrid;
}

/// The 8-bit colour nearest to a point of three or four columns.
LLOYD_PORTABLE inline Argb colorAt(const float* point, int columns) {
    const float alpha = columns == 3 ? 255 : fminf(fmaxf(rintf(point[3]), 0), 255);
    if (alpha == 0) return 0;
    auto color = static_cast<Argb>(alpha);
    for (int channel = 0; channel < 3; ++channel)
        color = color << 8 | static_cast<Argb>(fminf(fmaxf(rintf(point[channel] * (255 / alpha)), 0), 255));
    return color;
}

} // namespace lloyd
