#pragma once

#include "app/images/indexed_image.h"
#include "app/trace/label_map.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// A quantized image that is ready to be traced.
struct Artwork {
    enum class Kind {
        PixelArt, ///< Each pixel stays a square.
        Graphic,  ///< Flat colours, with corners to keep.
        Photo,    ///< Borders are contour lines, which need less precision.
    };

    LabelMap map;
    Kind kind = Kind::Graphic;
    /// The image before it was quantized, whose blends place a border within a pixel. It is empty if it has no blends.
    Pixels original = {};
    std::vector<Shade> shades = {}; ///< For each entry, the typical shade of its pixels in `original`.
    bool isNoisy = false;           ///< Whether the blends are disturbed, as by JPEG or a small palette.
};

/// Decides what kind of image this is, and removes the fringes that anti-aliasing and JPEG leave in a graphic. `image`
/// has at most 256 colours. The result refers to `original`.
Artwork artworkOf(const IndexedImage& image, Pixels original, Pacer& pacer);

} // namespace lloyd
