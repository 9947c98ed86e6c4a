#pragma once

#include <cstddef>

namespace lloyd {

/// In grey and RGB 0 is dark; in CMYK it is no ink. Lab is ICC's: D50, with a and b from -128 to 127 over the full
/// scale.
enum class ColorModel { Grey, Rgb, Cmyk, Lab };

/// How a decoder lays out a row: each pixel's channels side by side, then its alpha, not premultiplied.
struct SampleLayout {
    ColorModel model = ColorModel::Rgb;
    bool alpha = false;
    bool wide = false; ///< Samples have 16 bits in the host's byte order, not 8.

    bool isGreyOrRgb() const { return model == ColorModel::Grey || model == ColorModel::Rgb; }
    int colorChannels() const { return model == ColorModel::Grey ? 1 : model == ColorModel::Cmyk ? 4 : 3; }
    int channels() const { return colorChannels() + (alpha ? 1 : 0); }
    std::size_t bytesPerPixel() const { return channels() * (wide ? 2 : 1); }
};

} // namespace lloyd
