#pragma once

#include "app/quantize/placed_image.h"
#include "app/quantize/settings.h"
#include "compute/methods/kmeans/quantize.h"

namespace lloyd {

/// Whether `tunedForCiede2000` applies: the image is opaque and in CIELAB, and k is small enough for the sample to
/// represent every cluster.
bool suitsPerceptualTuning(const PointsInfo& colors, int k);

/// Moves all but the first `locked` centroids so that the mean CIEDE2000 from a pixel to its nearest centroid falls.
std::vector<float> tunedForCiede2000(const PlacedImage& source, const PaletteSettings& settings,
                                     std::span<const float> centroids, int locked, Pacer& pacer);

} // namespace lloyd
