#pragma once

#include "compute/image/color_spaces.h"

// This file maps a colour to the point that is clustered.
//
// An opaque image has three columns: red, green and blue from 0 to 255. Any other has four: those three times alpha /
// 255, so that a colour counts as much as it shows, and alpha. Clear and opaque are set `alphaGap` apart from the
// alphas in between, which keeps the three kinds of pixel in clusters of their own.
//
// In CIELAB and OKLab the first three are L, a and b, and the engine's units are the user's times a power of two which
// makes a step of grey about as long as in sRGB. Distinct colours are distinct points in every space, and `colorAt`
// undoes `pointOf` exactly.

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

/// Maps all fully transparent pixels to one colour, whatever their RGB values.
LLOYD_PORTABLE constexpr Argb visibleColor(Argb color) {
    return alphaOf(color) == 0 ? 0 : color;
}

enum class AlphaKind { Clear, Translucent, Opaque };

LLOYD_PORTABLE constexpr AlphaKind kindOf(Argb color) {
    if (alphaOf(color) == 255) return AlphaKind::Opaque;
    return alphaOf(color) == 0 ? AlphaKind::Clear : AlphaKind::Translucent;
}

/// Rounds a colour's alpha to fully transparent or fully opaque.
LLOYD_PORTABLE constexpr Argb hardenedColor(Argb color) {
    return alphaOf(color) < 128 ? 0 : color | 0xff000000;
}

/// See `Units::exponent`.
LLOYD_PORTABLE constexpr int exponentOf(ColorSpace space) {
    if (space == ColorSpace::Srgb) return 0;
    return space == ColorSpace::Lab ? 2 : 9;
}

/// Returns the factor for a CIELAB or OKLab colour of this alpha. Neighbouring colours can lie far closer there than in
/// sRGB, so the factor has a floor that keeps nearly transparent colours on distinct grid points.
LLOYD_PORTABLE constexpr float perceptualScale(float alpha, ColorSpace space) {
    const float lift = space == ColorSpace::Lab ? 32 : 64;
    return (alpha + lift) / (255 + lift) * static_cast<float>(1 << exponentOf(space));
}

LLOYD_PORTABLE inline float srgbCoordinate(Argb color, int column) {
    const auto alpha = static_cast<float>(alphaOf(color));
    if (column == 3) return alpha == 0 ? -alphaGap : (alpha == 255 ? alpha + alphaGap : alpha);
    return rintf(static_cast<float>(channelOf(color, column)) * alpha * colorGrid / 255) / colorGrid;
}

/// All four columns, in the engine's units.
struct ColorPoint {
    float at[4];
};

LLOYD_PORTABLE inline ColorPoint pointOf(Argb color, ColorSpace space) {
    const float alpha = srgbCoordinate(color, 3);
    if (space == ColorSpace::Srgb || alphaOf(color) == 0)
        return {{srgbCoordinate(color, 0), srgbCoordinate(color, 1), srgbCoordinate(color, 2), alpha}};
    const Triple light{lightOf(channelOf(color, 0)), lightOf(channelOf(color, 1)), lightOf(channelOf(color, 2))};
    const Triple lab = space == ColorSpace::Lab ? labOf(light) : oklabOf(light);
    const float steps = perceptualScale(static_cast<float>(alphaOf(color)), space) * colorGrid;
    // Adding 0 turns -0 into 0.
    const auto onGrid = [steps](float value) { return rintf(value * steps) / colorGrid + 0.0F; };
    return {{onGrid(lab.x), onGrid(lab.y), onGrid(lab.z), alpha}};
}

/// The 8-bit colour that a point of three or four columns rounds to.
LLOYD_PORTABLE inline Argb colorAt(const float* point, int columns, ColorSpace space) {
    const float alpha = columns == 3 ? 255 : fminf(fmaxf(rintf(point[3]), 0), 255);
    if (alpha == 0) return 0;
    auto color = static_cast<Argb>(alpha);
    if (space == ColorSpace::Srgb) {
        for (int channel = 0; channel < 3; ++channel)
            color = color << 8 | static_cast<Argb>(fminf(fmaxf(rintf(point[channel] * (255 / alpha)), 0), 255));
        return color;
    }
    const float scale = perceptualScale(alpha, space);
    const Triple lab{point[0] / scale, point[1] / scale, point[2] / scale};
    const Triple light = space == ColorSpace::Lab ? lightOfLab(lab) : lightOfOklab(lab);
    return color << 24 | levelOf(light.x) << 16 | levelOf(light.y) << 8 | levelOf(light.z);
}

} // namespace lloyd
