#pragma once

#include <optional>

namespace lloyd {

/// The samples that are taken as black, as white and as a fully opaque alpha. An integer counts as its share of the way
/// from its type's least value to its greatest, and a floating-point sample as it stands.
struct SampleRange {
    double black = 0;
    double white = 1;
    double opaque = 1;

    bool operator==(const SampleRange&) const = default;
};

struct AlphaReading {
    int clear = 0;       ///< Alphas up to this become 0.
    int opaque = 255;    ///< Alphas from this on become 255.
    bool cutOut = false; ///< Whether translucent pixels may take clear or opaque entries: see `cut_out.h`.

    bool operator==(const AlphaReading&) const = default;
};

/// The decisions that turn a file's samples into pixels. The reader fills in each empty optional from the samples,
/// and reports the result. Reading the file again with the reported decisions gives the same pixels.
struct ImageReading {
    /// Whether PNG's cICP, cHRM and gAMA and EXIF's colour space apply. An ICC profile applies either way.
    bool colorTags = true;
    bool skipsPreview = true; ///< Whether a TIFF that begins with a preview is searched for its full image.
    std::optional<SampleRange> range = {};
    /// The light of a PQ or HLG image that is tone-mapped to white, as a multiple of its reference white.
    std::optional<double> peak = {};
    std::optional<AlphaReading> alpha = {};
    /// Whether an image in a space wider than sRGB stays in such a space, and is not converted.
    std::optional<bool> keepsGamut = {};
    bool allFrames = true; ///< Otherwise only the first frame of an animation is read.

    /// Takes the samples as they are stored, through an ICC profile alone.
    static ImageReading asStored() { return {false, false, SampleRange{}, 1, AlphaReading{}, false, false}; }

    bool operator==(const ImageReading&) const = default;
};

} // namespace lloyd
