#include "app/quantize/quick_ciede2000.h"

#include <algorithm>
#include <cmath>
#include <numbers>

// The terms are those of CIE 142-2001. A hue is kept as its cosine and sine, and never as an angle.

namespace lloyd {
namespace {

struct Hue {
    double cosine, sine;

    Hue plus(Hue other) const {
        return {cosine * other.cosine - sine * other.sine, sine * other.cosine + cosine * other.sine};
    }
};

constexpr Hue minus30{0.8660254, -0.5}, plus6{0.9945219, 0.1045285}, minus63{0.4539905, -0.8910065},
    minus275{0.0871557, 0.9961947};
constexpr double degree = std::numbers::pi / 180;

double lengthOf(double x, double y) {
    return std::sqrt(x * x + y * y);
}

/// From 0 for grey to 1 for a vivid colour.
double vividness(double chroma) {
    const double share = chroma * (1.0 / 25), cube = share * share * share, seventh = cube * cube * share;
    return std::sqrt(seventh / (seventh + 1));
}

/// The hue weighting term T.
double hueWeight(Hue hue) {
    const Hue twice = hue.plus(hue);
    return 1 - 0.17 * hue.plus(minus30).cosine + 0.24 * twice.cosine + 0.32 * twice.plus(hue).plus(plus6).cosine -
           0.2 * twice.plus(twice).plus(minus63).cosine;
}

/// The rotation term R_T, which matters among the blues.
double rotation(Hue hue, double chroma) {
    const double chordSquared = 2 - 2 * hue.plus(minus275).cosine;
    if (chordSquared > 2) return 0;
    // Power series replace the arc length (from its chord), the exponential (of an eighth, then squared) and the sine.
    const double arcSquared = chordSquared * (1 + chordSquared * (1.0 / 12 + chordSquared * (1.0 / 90)));
    const double eighth = arcSquared * (1 / (8 * 25 * degree * 25 * degree));
    double bell = 1 / (1 + eighth * (1 + eighth * (0.5 + eighth * (1.0 / 6))));
    for (int squaring = 0; squaring < 3; ++squaring) bell *= bell;
    const double angle = 60 * degree * bell, squared = angle * angle;
    return -2 * vividness(chroma) * angle * (1 - squared * (1.0 / 6 - squared * (1.0 / 120 - squared * (1.0 / 5040))));
}

} // namespace

double quickCiede2000(const LabColor& from, const LabColor& to) {
    const double stretch = 1.5 - 0.5 * vividness((lengthOf(from[1], from[2]) + lengthOf(to[1], to[2])) / 2);
    const double a1 = stretch * from[1], b1 = from[2], a2 = stretch * to[1], b2 = to[2];
    const double chroma1 = lengthOf(a1, b1), chroma2 = lengthOf(a2, b2), meanChroma = (chroma1 + chroma2) / 2;
    const double a = a1 * chroma2 + a2 * chroma1, b = b1 * chroma2 + b2 * chroma1;
    const double scale = 1 / std::max(lengthOf(a, b), 1e-30);
    const Hue meanHue{a * scale, b * scale};

    const double offMiddle = (from[0] + to[0]) / 2 - 50, squared = offMiddle * offMiddle;
    const double lightness = (to[0] - from[0]) / (1 + 0.015 * squared / std::sqrt(20 + squared));
    const double chroma = (chroma2 - chroma1) / (1 + 0.045 * meanChroma);
    const double chord = std::sqrt(std::max(0.0, 2 * (chroma1 * chroma2 - a1 * a2 - b1 * b2)));
    const double hue = std::copysign(chord, a1 * b2 - a2 * b1) / (1 + 0.015 * meanChroma * hueWeight(meanHue));
    return std::sqrt(lightness * lightness + chroma * chroma + hue * hue +
                     rotation(meanHue, meanChroma) * chroma * hue);
}

} // namespace lloyd
