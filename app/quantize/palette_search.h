#pragma once

#include "app/quantize/placed_image.h"
#include "app/quantize/settings.h"
#include "compute/methods/kmeans/quantize.h"

namespace lloyd {

/// Clusters the image's colours into a palette.
///
/// With automatic effort, an image of very many colours is searched on a sample of its pixels, and `frames` then gets
/// only the run that finishes on all of them.
Quantization choosePalette(const PlacedImage& source, const PaletteSettings& settings, Pacer& pacer,
                           const FrameSink& frames = {});

/// Whether `choosePalette` tunes the centroids for CIEDE2000 before it rounds them.
bool tunesPalette(const PointsInfo& colors, const PaletteSettings& settings);

struct FewestColors {
    int k = 0;
    double psnr = 0; ///< At that k. Below the target if no k that was tried reaches it.
};

/// Finds a k, up to that of `palette`, whose finished image reaches `targetPsnr` dB while that of k - 1 does not, or
/// else the best k that was tried. The PSNR is against `original` if given, as it is when `source` was hardened.
FewestColors fewestColors(const PlacedImage& source, PaletteSettings palette, const FinishSettings& finishing,
                          double targetPsnr, Pacer& pacer, const LoadedImage* original = nullptr);

} // namespace lloyd
