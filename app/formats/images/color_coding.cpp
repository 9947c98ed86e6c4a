#include "app/formats/images/color_coding.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

using Curve = ColorCoding::Curve;

constexpr double pqM1 = 2610.0 / 16384, pqM2 = 2523.0 / 32;
constexpr double pqC1 = 3424.0 / 4096, pqC2 = 2413.0 / 128, pqC3 = 2392.0 / 128;

/// Undoes a power law with a straight part near black, which ends at the signal `toe`.
double lightWithToe(double signal, double toe, double slope, double offset, double exponent) {
    return signal < toe ? signal / slope : std::pow((signal + offset) / (1 + offset), exponent);
}

double hlgLight(double signal) {
    constexpr double a = 0.17883277, b = 0.28466892, c = 0.55991073;
    return signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - c) / a) + b) / 12;
}

std::optional<Chromaticities> chromaticitiesOfCicp(int primaries) {
    switch (primaries) {
    case 1: return srgbChromaticities;
    case 4: return {{0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}};  // NTSC of 1953
    case 5: return {{0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06}}; // BT.601, 625 lines
    case 6:
    case 7: return {{0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}};    // BT.601, 525 lines
    case 8: return {{0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}};  // Film
    case 9: return {{0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}}; // BT.2020
    case 10: return {{1.0 / 3, 1.0 / 3, 1, 0, 0, 1, 0, 0}};                    // XYZ
    case 11: return {{0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};     // DCI-P3
    case 12: return {{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};    // Display P3
    case 22: return {{0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}}; // EBU 3213
    default: return std::nullopt;
    }
}

/// Whether white lies inside the triangle of the primaries.
bool enclosesWhite(const Chromaticities& xy) {
    const auto turn = [&](int from, int to) {
        return (xy[from] - xy[0]) * (xy[to + 1] - xy[1]) - (xy[from + 1] - xy[1]) * (xy[to] - xy[0]);
    };
    return xy[1] > 0 && turn(2, 4) * turn(4, 6) > 0 && turn(4, 6) * turn(6, 2) > 0;
}

} // namespace

double ColorCoding::lightOf(double share, bool wide) const {
    const double level = share * (wide ? 65535.0 / 256 : 255);
    const double signal = narrowRange ? std::clamp((level - 16) / 219, 0.0, 1.0) : share;
    switch (curve) {
    case Curve::Srgb: return lightWithToe(signal, 0.04045, 12.92, 0.055, 2.4);
    case Curve::Power: return std::pow(signal, exponent);
    case Curve::Bt709: return lightWithToe(signal, 0.081, 4.5, 0.099, 1 / 0.45);
    case Curve::Smpte240: return lightWithToe(signal, 0.0913, 4, 0.1115, 1 / 0.45);
    case Curve::Smpte428: return std::pow(signal, 2.6) * 52.37 / 48;
    case Curve::Pq: return pqLight(signal);
    case Curve::Hlg: return hlgLight(signal);
    }
    return signal;
}

std::optional<ColorCoding> codingOfCicp(int primaries, int transfer, bool fullRange) {
    const std::optional<Chromaticities> chromaticities = chromaticitiesOfCicp(primaries);
    if (!chromaticities) return std::nullopt;
    const auto with = [&](Curve curve, double exponent = 1) {
        return ColorCoding{*chromaticities, curve, exponent, !fullRange};
    };
    switch (transfer) {
    case 1:
    case 6:
    case 11:
    case 12:
    case 14:
    case 15: return with(Curve::Bt709);
    case 4: return with(Curve::Power, 2.2);
    case 5: return with(Curve::Power, 2.8);
    case 7: return with(Curve::Smpte240);
    case 8: return with(Curve::Power, 1);
    case 13: return with(Curve::Srgb);
    case 16: return with(Curve::Pq);
    case 17: return with(Curve::Smpte428);
    case 18: return with(Curve::Hlg);
    default: return std::nullopt;
    }
}

ColorCoding codingOfGamma(std::optional<Chromaticities> chromaticities, std::optional<double> exponent) {
    const auto isNear = [](double first, double second) { return std::abs(first - second) < 0.005; };
    ColorCoding coding;
    const bool ownPrimaries = chromaticities && enclosesWhite(*chromaticities) &&
                              !std::ranges::equal(*chromaticities, srgbChromaticities, isNear);
    if (ownPrimaries) coding.chromaticities = *chromaticities;
    if (exponent && *exponent >= 0.1 && *exponent <= 10 && (ownPrimaries || std::abs(*exponent - 2.2) > 0.05)) {
        coding.curve = Curve::Power;
        coding.exponent = *exponent;
    }
    return coding;
}

ColorCoding adobeRgbCoding() {
    return {{0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06}, Curve::Power, 563.0 / 256};
}

double pqLight(double signal) {
    const double root = std::pow(signal, 1 / pqM2);
    return std::pow(std::max(root - pqC1, 0.0) / (pqC2 - pqC3 * root), 1 / pqM1);
}

double pqSignal(double light) {
    const double power = std::pow(light, pqM1);
    return std::pow((pqC1 + pqC2 * power) / (1 + pqC3 * power), pqM2);
}

} // namespace lloyd
