#pragma once

#include "app/images/indexed_image.h"
#include "app/quantize/placed_image.h"
#include "app/quantize/settings.h"

namespace lloyd {

/// Maps each pixel to the nearest entry of `palette`, which may be any frame's, then dithers, despeckles, recolours and
/// merges. The entries keep their order. Clear pixels stay clear and opaque ones opaque, if the palette has such
/// entries.
IndexedImage finish(const PlacedImage& source, std::span<const Argb> palette, const FinishSettings& settings,
                    Pacer& pacer);

/// Returns `palette` with the recolouring of `settings` applied. A merged entry stays, in its target's colour.
std::vector<Argb> recolored(std::span<const Argb> palette, const FinishSettings& settings);

/// Calls `psnr` for a result and its original, with the result's own palette or with another.
double psnrOf(const IndexedImage& result, const LoadedImage& original, Pacer& pacer);
double psnrOf(const IndexedImage& result, std::span<const Argb> palette, const LoadedImage& original, Pacer& pacer);

/// How many pixels each entry has.
std::vector<double> pixelCountsOf(const IndexedImage& image, Pacer& pacer);

/// The image with each translucent pixel made clear or opaque, whichever is nearer. Nothing if it has no such pixel.
std::optional<LoadedImage> hardened(const LoadedImage& source, Pacer& pacer);

} // namespace lloyd
