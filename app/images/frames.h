#pragma once

#include "app/images/animation.h"
#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

#include <QRect>

// These functions take an animated image apart into still ones, and put still ones together.

namespace lloyd {

/// Returns a frame as a still image, or only the `area` of it if one is given. A still image is its own frame 0.
LoadedImage frameOf(const LoadedImage& image, std::size_t frame, QRect area = {});

/// Returns `facts` with these frames. Its `image` becomes the frames one below the other, or beyond 8 megapixels an
/// even sample of their rows. The sample has each kind of alpha that occurs, and the first 1,024 colours.
LoadedImage withFrames(LoadedImage facts, Animation frames, Pacer& pacer);

/// Returns the animation whose frames are what `step` makes of those of `animated`.
LoadedImage withEachFrame(const LoadedImage& animated, Pacer& pacer,
                          const std::function<LoadedImage(const LoadedImage& still)>& step);

/// Whether the `image` of an animation leaves out some of the frames' pixels.
bool isSampled(const LoadedImage& image);

} // namespace lloyd
