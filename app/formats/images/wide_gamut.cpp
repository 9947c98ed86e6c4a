#include "app/formats/images/wide_gamut.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <lcms2.h>

#include <atomic>

namespace lloyd {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

/// `coding` has a power or sRGB's curve.
Profile matrixProfileOf(const ColorCoding& coding) {
    constexpr int srgbType = 4;
    constexpr double srgbCurve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        coding.curve == ColorCoding::Curve::Power ? cmsBuildGamma(nullptr, coding.exponent)
                                                  : cmsBuildParametricToneCurve(nullptr, srgbType, srgbCurve),
        cmsFreeToneCurve);
    Profile profile(curve ? rgbProfileOf(coding.chromaticities, curve.get()) : nullptr, cmsCloseProfile);
    if (!profile) throw std::bad_alloc();
    return profile;
}

/// Converts RGB colours to linear sRGB, without clipping. Returns nothing for a profile of another colour model.
std::vector<float> lightsOf(void* profile, std::vector<float> colors) {
    const Profile linear = matrixProfileOf({.curve = ColorCoding::Curve::Power});
    const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
        cmsCreateTransform(profile, TYPE_RGB_FLT, linear.get(), TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC, 0),
        cmsDeleteTransform);
    if (!transform) return {};
    cmsDoTransform(transform.get(), colors.data(), colors.data(), colors.size() / 3);
    return colors;
}

} // namespace

void* rgbProfileOf(const Chromaticities& xy, void* curve) {
    const cmsCIExyY white = {xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    auto* const shared = static_cast<cmsToneCurve*>(curve);
    cmsToneCurve* const curves[] = {shared, shared, shared};
    return cmsCreateRGBProfile(&white, &primaries, curves);
}

bool isWiderThanSrgb(void* profile) {
    // The green of Display P3 has a red of -0.22. The primaries of television and of office monitors stay above -0.1.
    return std::ranges::any_of(lightsOf(profile, {1, 0, 0, 0, 1, 0, 0, 0, 1}),
                               [](float light) { return light < -0.1; });
}

bool suitsPixels(void* profile) {
    if (!cmsIsMatrixShaper(profile) || cmsIsTag(profile, cmsSigAToB0Tag) || cmsIsTag(profile, cmsSigAToB1Tag))
        return false;
    // Half of the scale has a light of 0.21 in sRGB, 0.29 in ProPhoto RGB and 0.16 in DCI-P3.
    const std::vector<float> grey = lightsOf(profile, {0.5, 0.5, 0.5});
    return !grey.empty() && grey[1] > 0.15 && grey[1] < 0.3;
}

std::pair<QByteArray, ColorCoding> profileForPixels(const ColorCoding& coding) {
    ColorCoding own{coding.chromaticities};
    if (coding.curve == ColorCoding::Curve::Power && coding.exponent > 1.75 && coding.exponent < 2.7)
        own = {coding.chromaticities, coding.curve, coding.exponent};
    const Profile profile = matrixProfileOf(own);
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    QByteArray bytes(size, 0);
    if (!cmsSaveProfileToMem(profile.get(), bytes.data(), &size)) throw std::bad_alloc();
    // The header has the time of making, which would change the output's bytes from run to run.
    constexpr qsizetype dateAt = 24;
    const QByteArray newYear2000 = QByteArray::fromHex("07d0 0001 0001 0000 0000 0000");
    return {bytes.replace(dateAt, newYear2000.size(), newYear2000), own};
}

bool exceedsSrgb(Pixels pixels, const Gamut& gamut, Pacer& pacer) {
    constexpr int visibleLevels = 6;
    const std::size_t noise = std::min<std::size_t>(pixels.size() / 1000, 256);
    std::atomic<std::size_t> clipped = 0;
    parallelFor(pixels.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        if (clipped > noise) return;
        std::vector<Argb> back = gamut.toSrgb({pixels.begin() + begin, pixels.begin() + end});
        gamut.convertFromSrgb(back);
        for (std::size_t i = begin; i < end; ++i) {
            const auto moved = [&](int channel) {
                return std::abs(static_cast<int>(channelOf(pixels[i], channel) - channelOf(back[i - begin], channel))) >
                       visibleLevels;
            };
            if (moved(0) || moved(1) || moved(2)) ++clipped;
        }
    });
    return clipped > noise;
}

} // namespace lloyd
