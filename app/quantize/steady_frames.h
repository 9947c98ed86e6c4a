#pragma once

#include "app/quantize/finish.h"

namespace lloyd {

/// Does what `finish` does, for an animated image. The first frame is finished like a still image. From then on a pixel
/// keeps its entry until its colour changes visibly, and takes its first entry again when its first colour is back. So
/// no dithering or despeckling can make a still part flicker, neither from frame to frame nor where the loop restarts.
IndexedImage finishFrames(const PlacedImage& source, std::span<const Argb> palette, const FinishSettings& settings,
                          Pacer& pacer);

/// Finishes a still image that is not yet on the backend of `source`, such as one of its frames.
IndexedImage finishStill(const PlacedImage& source, const LoadedImage& still, std::span<const Argb> palette,
                         const FinishSettings& settings, Pacer& pacer);

} // namespace lloyd
