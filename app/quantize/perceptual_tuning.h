#pragma once

#include "app/quantize/placed_image.h"
#include "app/quantize/settings.h"
#include "compute/methods/kmeans/quantize.h"

namespace lloyd {

/// Whether `tunedForCiede2000` applies: to an opaque image in CIELAB, and few enough colours for a sample to speak for
/// each.
bool suitsPerceptualTuning(const PointsInfo& colors, int k);

/// Moves all but the first `locked` centroids so that the mean CIEDE2000 from a pixel to its nearest centroid falls.
std::vector<float> tunedForCiede2000(const PlacedImage& source, const PaletteSettings& settings,
                                     std::span<const float> centroids, int locked, Pacer& pacer);

} // namespace lloyd
