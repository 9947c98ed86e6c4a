#pragma once

#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

#include <vector>

namespace lloyd {

/// About `count` pixels from all over an image, or all of them if it has no more. However rare they are, the sample
/// has `colors` distinct colours (or all that the image has), and each kind of alpha that occurs.
std::vector<Argb> samplePixels(Pixels pixels, std::size_t count, std::size_t colors, Pacer& pacer);

constexpr std::size_t patchWidth = 64, patchHeight = 8;

/// Like `samplePixels`, but in patches, so that pixels keep their neighbours. The patches are stacked into an image
/// that is `patchWidth` wide. With `colors` at 0, no rare pixels are added.
std::vector<Argb> samplePatches(const LoadedImage& image, std::size_t count, std::size_t colors, Pacer& pacer);

} // namespace lloyd
