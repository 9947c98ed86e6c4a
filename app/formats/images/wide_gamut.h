#pragma once

#include "app/formats/images/color_coding.h"
#include "app/images/gamut.h"
#include "compute/core/pacer.h"

namespace lloyd {

// These functions decide whether an image keeps a gamut wider than sRGB's, and under which profile. A `profile` is
// Little CMS's handle.

/// Returns a new profile whose channels share Little CMS's `curve`, or null if the chromaticities cannot be used.
void* rgbProfileOf(const Chromaticities& xy, void* curve);

bool isWiderThanSrgb(void* profile);

/// Whether 8-bit pixels can stay under this profile. It must consist of curves and a matrix, and its curves must be
/// near sRGB's, since the quantizer takes differences of levels as differences in appearance.
bool suitsPixels(void* profile);

/// Makes an ICC profile with the primaries of `coding`, and with its curve if that is a power near 2.2, or else sRGB's.
/// Returns the coding of that profile too.
std::pair<QByteArray, ColorCoding> profileForPixels(const ColorCoding& coding);

/// Whether converting to sRGB would visibly clip more pixels than the noise of a lossy format accounts for.
bool exceedsSrgb(Pixels pixels, const Gamut& gamut, Pacer& pacer);

} // namespace lloyd
