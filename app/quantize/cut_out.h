#pragma once

#include "app/quantize/placed_image.h"
#include "app/quantize/settings.h"

// k-means keeps translucent pixels in clusters of their own. The thin edge of a cut-out has all the colours of the
// foreground, so it would take entries that the foreground needs. Here an edge pixel may take an opaque or the clear
// entry where that looks nearer, over both black and white. Opaque and clear pixels still keep their kind.

namespace lloyd {

/// Whether the functions below apply: to an image in which the reader found a background remover's noisy alphas, and up
/// to 256 colours.
bool isCutOut(const LoadedImage& image, const PointsInfo& colors, std::size_t k);

/// Moves all but the first `locked` centroids to suit pixels that are mapped as above. One translucent entry is kept.
std::vector<float> tunedForCutOut(const PlacedImage& source, const PaletteSettings& settings,
                                  std::span<const float> centroids, int locked, Pacer& pacer);

/// Returns the image with each translucent pixel made clear or opaque if its nearest entry is of that kind.
LoadedImage withEdgesFitted(const PlacedImage& source, std::span<const Argb> palette, Pacer& pacer);

} // namespace lloyd
