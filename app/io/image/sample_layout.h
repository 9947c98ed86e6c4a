#pragma once

#include <cstddef>

namespace lloyd {

/// Each value is the model's number of channels. In grey and RGB 0 is dark; in CMYK it is no ink.
enum class ColorModel { Grey = 1, Rgb = 3, Cmyk = 4 };

/// How a decoder lays out a row: each pixel's channels side by side, then its alpha, not premultiplied.
struct SampleLayout {
    ColorModel model = ColorModel::Rgb;
    bool alpha = false;
    bool wide = false; ///< Samples have 16 bits in the host's byte order, not 8.

    int colorChannels() const { return static_cast<int>(model); }
    int channels() const { return colorChannels() + (alpha ? 1 : 0); }
    std::size_t bytesPerPixel() const { return channels() * (wide ? 2 : 1); }
};

} // namespace lloyd
