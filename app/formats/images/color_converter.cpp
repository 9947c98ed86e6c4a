#include "app/formats/images/color_converter.h"

#include "app/formats/images/row_samples.h"
#include "app/formats/images/wide_gamut.h"

#include <QRgb>

#include <lcms2.h>

#include <bit>
#include <limits>

namespace lloyd {
namespace {

using Handle = std::shared_ptr<void>;

constexpr cmsUInt32Number argbFormat = std::endian::native == std::endian::little ? TYPE_BGRA_8 : TYPE_ARGB_8;

Handle ownProfile(cmsHPROFILE profile) {
    return profile ? Handle(profile, cmsCloseProfile) : nullptr;
}

Handle profileIn(const QByteArray& icc) {
    return icc.isEmpty() ? nullptr : ownProfile(cmsOpenProfileFromMem(icc.constData(), icc.size()));
}

int pixelType(ColorModel model) {
    switch (model) {
    case ColorModel::Grey: return PT_GRAY;
    case ColorModel::Cmyk: return PT_CMYK;
    case ColorModel::Lab: return PT_Lab;
    default: return PT_RGB;
    }
}

/// Returns null if the profile does not describe such samples. The transform does not write the output's alpha.
Handle transformOf(const Handle& profile, SampleLayout layout, const Gamut& to = {}) {
    const bool cmyk = layout.model == ColorModel::Cmyk;

    const cmsUInt32Number format = COLORSPACE_SH(pixelType(layout.model)) | CHANNELS_SH(layout.colorChannels()) |
                                   EXTRA_SH(layout.alpha ? 1 : 0) | BYTES_SH(layout.wide ? 2 : 1);
    // For Lab and 16-bit grey and RGB, optimising means a coarse grid that is several levels out in the shadows.
    const cmsUInt32Number flags = (layout.wide && !cmyk) || layout.model == ColorModel::Lab ? cmsFLAGS_NOOPTIMIZE : 0;
    const Handle target = to.isWide() ? profileIn(to.profile()) : ownProfile(cmsCreate_sRGBProfile());
    cmsHTRANSFORM transform = cmsCreateTransform(profile.get(), format, target.get(), argbFormat,
                                                 cmyk ? INTENT_PERCEPTUAL : INTENT_RELATIVE_COLORIMETRIC, flags);
    return transform ? Handle(transform, cmsDeleteTransform) : nullptr;
}

/// The many sRGB profiles in use differ by rounding. Converting from one would cost time and disturb exact colours.
bool isSrgbInEffect(const Handle& profile) {
    const Handle transform = transformOf(profile, {});
    if (!transform) return false;
    std::vector<std::uint8_t> probes;
    const auto add = [&](int red, int green, int blue) {
        for (const int sample : {red, green, blue}) probes.push_back(sample);
    };
    for (int level = 0; level < 256; ++level) add(level, level, level);
    for (int i = 0; i < 6 * 6 * 6; ++i) add(i % 6 * 51, i / 6 % 6 * 51, i / 36 * 51);
    std::vector<Argb> results(probes.size() / 3);
    cmsDoTransform(transform.get(), probes.data(), results.data(), results.size());
    const std::uint8_t* probe = probes.data();
    for (const Argb result : results)
        for (const int sample : {qRed(result), qGreen(result), qBlue(result)})
            if (std::abs(sample - *probe++) > 1) return false;
    return true;
}

std::vector<Argb> greyTable(const Handle& profile, bool wide) {
    const Handle transform = transformOf(profile, {.model = ColorModel::Grey, .wide = true});
    if (!transform) return {};
    std::vector<std::uint16_t> levels(wide ? 65536 : 256);
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = wide ? i : i * 257;
    std::vector<Argb> table(levels.size());
    cmsDoTransform(transform.get(), levels.data(), table.data(), table.size());
    return table;
}

/// Returns null for chromaticities that Little CMS cannot use.
Handle profileOf(const ColorCoding& coding, SampleLayout layout) {
    // Each 8-bit level, and so each end of the narrow range, falls on a point of the table.
    std::vector<float> lights(255 * 64 + 1);
    for (std::size_t i = 0; i < lights.size(); ++i)
        lights[i] = static_cast<float>(coding.lightOf(static_cast<double>(i) / (255 * 64), layout.wide));
    const bool isPower = coding.curve == ColorCoding::Curve::Power && !coding.narrowRange;
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        isPower ? cmsBuildGamma(nullptr, coding.exponent)
                : cmsBuildTabulatedToneCurveFloat(nullptr, lights.size(), lights.data()),
        cmsFreeToneCurve);
    if (!curve) throw std::bad_alloc();
    if (layout.model == ColorModel::Grey) return ownProfile(cmsCreateGrayProfile(cmsD50_xyY(), curve.get()));
    return ownProfile(rgbProfileOf(coding.chromaticities, curve.get()));
}

/// A profile's curves cannot hold PQ or HLG, so it names them in a tag like PNG's cICP.
std::optional<ColorCoding> hdrCodingIn(const Handle& profile) {
    const auto* tag = static_cast<const cmsVideoSignalType*>(cmsReadTag(profile.get(), cmsSigcicpTag));
    if (!tag) return std::nullopt;
    const auto coding = codingOfCicp(tag->ColourPrimaries, tag->TransferCharacteristics, tag->VideoFullRangeFlag != 0);
    return coding && coding->isHdr() ? coding : std::nullopt;
}

/// Converts samples without colour management. With a transform, this supplies only the alpha. `greys` may be empty.
template <typename Sample>
void unpack(const Sample* samples, SampleLayout layout, std::span<const Argb> greys, std::span<Argb> pixels) {
    constexpr unsigned full = std::numeric_limits<Sample>::max();
    const auto level = [](unsigned sample) -> Argb { return full == 255 ? sample : narrowSample(sample); };
    const auto rgb = [&](unsigned r, unsigned g, unsigned b) { return level(r) << 16 | level(g) << 8 | level(b); };
    const auto fill = [&](const auto& colorOf) {
        const int channels = layout.channels();
        for (Argb& pixel : pixels) {
            pixel = colorOf(samples) | (layout.alpha ? level(samples[channels - 1]) : 255) << 24;
            samples += channels;
        }
    };
    switch (layout.model) {
    case ColorModel::Grey: return fill([&](const Sample* s) { return greys.empty() ? rgb(*s, *s, *s) : greys[*s]; });
    case ColorModel::Rgb: return fill([&](const Sample* s) { return rgb(s[0], s[1], s[2]); });
    case ColorModel::Lab: return fill([](const Sample*) { return Argb{0}; });
    case ColorModel::Cmyk:
        return fill([&](const Sample* s) {
            const auto light = [&](unsigned ink) { return ((full - ink) * (full - s[3]) + full / 2) / full; };
            return rgb(light(s[0]), light(s[1]), light(s[2]));
        });
    }
}

} // namespace

ColorConverter::ColorConverter(SampleLayout layout, const ColorDescription& colors, const ImageReading& reading)
    : m_layout(layout), m_mayKeepGamut(layout.model == ColorModel::Rgb && reading.keepsGamut.value_or(true)) {
    if (layout.model == ColorModel::Lab) m_transform = transformOf(ownProfile(cmsCreateLab4Profile(nullptr)), layout);
    if (m_transform) return;
    const QByteArray& icc = colors.profile;
    const Handle profile = profileIn(icc);
    const bool tagsApply = reading.colorTags && layout.model != ColorModel::Cmyk;
    std::optional<ColorCoding> coding = colors.overriding;
    if (!coding && profile) coding = hdrCodingIn(profile);
    if (!coding || !tagsApply) {
        if (profile && (keepGamutOf(profile, icc) || useProfile(profile))) return;
        m_ignoresProfile = !icc.isEmpty();
        coding = colors.fallback;
    }
    if (coding && tagsApply) useCoding(*coding, reading.peak.value_or(1));
}

bool ColorConverter::keepGamutOf(const Handle& profile, const QByteArray& icc) {
    if (!m_mayKeepGamut || !isWiderThanSrgb(profile.get())) return false;
    m_keepsOwnProfile = suitsPixels(profile.get());
    constexpr int bt2020 = 9, srgbCurve = 13;
    m_gamut = Gamut(m_keepsOwnProfile
                        ? icc
                        : profileForPixels(codingOfCicp(bt2020, srgbCurve, true).value_or(ColorCoding())).first);
    return m_keepsOwnProfile;
}

bool ColorConverter::keepGamutOf(const Handle& profile, const ColorCoding& coding) {
    if (!m_mayKeepGamut || !isWiderThanSrgb(profile.get())) return false;
    const auto [icc, described] = profileForPixels(coding);
    m_gamut = Gamut(icc);
    return described == coding;
}

bool ColorConverter::useProfile(const Handle& profile) {
    if (m_layout.model != ColorModel::Cmyk && isSrgbInEffect(profile)) return true;
    if (m_layout.model == ColorModel::Grey)
        m_greys = greyTable(profile, m_layout.wide);
    else
        m_transform = transformOf(profile, m_layout, m_gamut);
    return m_transform || !m_greys.empty();
}

void ColorConverter::useCoding(const ColorCoding& coding, double peak) {
    if (coding.isHdr()) {
        constexpr SampleLayout mapped = {.wide = true};
        const Handle linear = profileOf({coding.chromaticities, ColorCoding::Curve::Power, 1}, mapped);
        if (!linear) throw std::bad_alloc();
        keepGamutOf(linear, coding);
        m_transform = transformOf(linear, mapped, m_gamut);
        if (!m_transform) throw std::bad_alloc();
        m_toneMapper.emplace(coding, m_layout, peak);
        return;
    }
    ColorCoding own = coding;
    if (m_layout.model == ColorModel::Grey) own.chromaticities = srgbChromaticities;
    if (own == ColorCoding{}) return;
    const Handle profile = profileOf(own, m_layout);
    if (!profile || !(keepGamutOf(profile, own) || useProfile(profile))) m_ignoresProfile = true;
}

void ColorConverter::convert(const std::uint8_t* samples, std::span<Argb> pixels) const {
    if (m_layout.wide)
        unpack(reinterpret_cast<const std::uint16_t*>(samples), m_layout, m_greys, pixels);
    else
        unpack(samples, m_layout, m_greys, pixels);
    std::vector<std::uint16_t> mapped(m_toneMapper ? 3 * pixels.size() : 0);
    if (m_toneMapper) m_toneMapper->map(samples, mapped);
    const void* source = m_toneMapper ? static_cast<const void*>(mapped.data()) : samples;
    if (m_transform) cmsDoTransform(m_transform.get(), source, pixels.data(), pixels.size());
    if (m_layout.alpha)
        for (Argb& pixel : pixels) pixel = qAlpha(pixel) == 0 ? 0 : pixel;
}

} // namespace lloyd
