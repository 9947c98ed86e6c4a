#pragma once

#include "app/quantize/placed_image.h"
#include "app/quantize/settings.h"

// A centroid lies in the middle of its pixels, and no mix of centroids reaches the colours beyond them, so a palette
// that is best undithered is too dull for dithering. The fit dithers a sample, moves each entry against the error that
// its pixels show after blurring, and repeats.

namespace lloyd {

/// Whether a palette with these settings is fitted for `Dither::Auto`.
bool fitsForDithering(const PointsInfo& colors, const PaletteSettings& settings);

/// Moves all but the first `locked` centroids to suit `Dither::Auto`. Each keeps its kind of alpha.
std::vector<float> fittedForDithering(const PlacedImage& source, const PaletteSettings& settings,
                                      std::span<const float> centroids, int locked, Pacer& pacer);

} // namespace lloyd
