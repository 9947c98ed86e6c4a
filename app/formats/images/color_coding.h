#pragma once

#include <array>
#include <optional>

namespace lloyd {

/// CIE x and y of white, red, green and blue, in the order of PNG's cHRM.
using Chromaticities = std::array<double, 8>;

inline constexpr Chromaticities srgbChromaticities = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};

/// The colour space of grey or RGB samples as a file's tags give it, in place of an ICC profile. The default is sRGB.
struct ColorCoding {
    enum class Curve { Srgb, Power, Bt709, Smpte240, Smpte428, Pq, Hlg };

    Chromaticities chromaticities = srgbChromaticities;
    Curve curve = Curve::Srgb;
    double exponent = 1;      ///< The exponent of `Curve::Power`.
    bool narrowRange = false; ///< Black and white are at 16 and 235, or at 256 times those in 16 bits.

    bool isHdr() const { return curve == Curve::Pq || curve == Curve::Hlg; }

    /// The linear light of a sample, given as a share of its full scale. White is 1. For PQ that is 10,000 cd/m², and
    /// for HLG the light is the scene's.
    double lightOf(double share, bool wide) const;

    bool operator==(const ColorCoding&) const = default;
};

/// Converts the code points of ITU-T H.273, as in PNG's cICP. Returns nothing if they are unspecified or unknown.
std::optional<ColorCoding> codingOfCicp(int primaries, int transfer, bool fullRange);

/// Converts PNG's cHRM and the decoding exponent of its gAMA, or their EXIF equivalents. A part that is missing or
/// makes no sense is sRGB's. An exponent of 2.2 with sRGB's primaries is how writers say sRGB, and is taken as that.
ColorCoding codingOfGamma(std::optional<Chromaticities> chromaticities, std::optional<double> exponent);

ColorCoding adobeRgbCoding();

/// The perceptual quantizer of SMPTE ST 2084, and its inverse. A light of 1 is 10,000 cd/m².
///@{
double pqLight(double signal);
double pqSignal(double light);
///@}

} // namespace lloyd
