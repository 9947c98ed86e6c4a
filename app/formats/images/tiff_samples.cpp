#include "app/formats/images/tiff_samples.h"

#include "app/formats/images/image_fault.h"
#include "app/formats/images/row_samples.h"

#include <QFloat16>

#include <algorithm>
#include <cmath>
#include <optional>

namespace lloyd {
namespace {

bool isSupported(int format, int bits, bool needsSmallIntegers) {
    if (format == SAMPLEFORMAT_IEEEFP) return !needsSmallIntegers && (bits == 16 || bits == 32 || bits == 64);
    return format <= SAMPLEFORMAT_VOID && bits >= 1 && (bits <= 16 || (bits == 32 && !needsSmallIntegers));
}

std::optional<ColorModel> modelOf(int photometric) {
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK: return ColorModel::Grey;
    case PHOTOMETRIC_PALETTE:
    case PHOTOMETRIC_RGB: return ColorModel::Rgb;
    case PHOTOMETRIC_SEPARATED: return ColorModel::Cmyk;
    case PHOTOMETRIC_CIELAB: return ColorModel::Lab;
    default: return std::nullopt;
    }
}

} // namespace

bool TiffSamples::handles(int photometric) {
    return modelOf(photometric).has_value();
}

TiffSamples::TiffSamples(const TiffFile& file, int photometric)
    : m_bits(file.field(TIFFTAG_BITSPERSAMPLE)),
      m_format(file.field(TIFFTAG_SAMPLEFORMAT)),
      m_samplesPerPixel(file.field(TIFFTAG_SAMPLESPERPIXEL)),
      m_planar(file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE && m_samplesPerPixel > 1),
      m_whiteIsZero(photometric == PHOTOMETRIC_MINISWHITE),
      m_declaredWhite(file.field(TIFFTAG_MAXSAMPLEVALUE)) {
    const bool indexed = photometric == PHOTOMETRIC_PALETTE;
    m_layout.model = modelOf(photometric).value_or(ColorModel::Rgb);
    const bool lab = m_layout.model == ColorModel::Lab;
    const int colorSamples = indexed ? 1 : m_layout.colorChannels();
    if (m_samplesPerPixel < colorSamples || !isSupported(m_format, m_bits, indexed || lab))
        throw ImageFault::unsupported(
            "TIFF", QStringLiteral("%1 samples of %2 bits a pixel").arg(m_samplesPerPixel).arg(m_bits));
    if (m_layout.model == ColorModel::Cmyk && file.field(TIFFTAG_INKSET) != INKSET_CMYK)
        throw ImageFault::unsupported("TIFF", "inks other than CMYK");
    if (indexed) readPalette(file);

    // An extra channel of unspecified meaning, such as a saved selection, is not transparency. But OpenCV writes
    // RGBA with no word on its meaning at all.
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    int meaning =
        photometric == PHOTOMETRIC_RGB && m_samplesPerPixel == 4 ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED;
    if (TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras) && extraCount > 0) meaning = extras[0];
    m_layout.alpha = m_samplesPerPixel > colorSamples && meaning != EXTRASAMPLE_UNSPECIFIED;
    m_premultiplied = m_layout.alpha && meaning == EXTRASAMPLE_ASSOCALPHA;
    m_usedSamples = colorSamples + (m_layout.alpha ? 1 : 0);
    m_layout.wide = m_bits > 8;
    m_stretches = m_layout.isGreyOrRgb() && !indexed && (m_layout.wide || m_format == SAMPLEFORMAT_INT);
    m_isReady = (m_bits == 8 || m_bits == 16) && m_format == SAMPLEFORMAT_UINT && m_usedSamples == m_samplesPerPixel &&
                !m_planar && !indexed && !lab && !m_whiteIsZero && !m_premultiplied;
}

SampleType TiffSamples::type() const {
    if (isFloatingPoint()) return {.greatest = 1, .floating = true};
    const double values = std::ldexp(1, m_bits);
    if (m_format == SAMPLEFORMAT_INT) return {.least = -values / 2, .greatest = values / 2 - 1};
    // Writers that know no better declare 1 or 255, whatever the depth.
    return {.greatest = values - 1, .declaredWhite = m_bits <= 16 && m_declaredWhite > 255 ? m_declaredWhite : 0.0};
}

void TiffSamples::reportLosses(ImageBuilder& builder) const {
    const auto isNarrow = [](const Pixel& color) { return std::ranges::all_of(color, fitsEightBits); };
    if (m_bits > 16 || !std::ranges::all_of(m_palette, isNarrow)) builder.lose(Loss::Bits);
    if (m_usedSamples < m_samplesPerPixel)
        builder.lose(Loss::Channels,
                     "The image has channels that are marked as neither colour nor transparency. They were left out.");
}

void TiffSamples::readPalette(const TiffFile& file) {
    const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
    if (!TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue))
        throw ImageFault::damaged("TIFF", "it has no palette");
    for (int i = 0; i < 1 << m_bits; ++i) m_palette.push_back({red[i], green[i], blue[i]});
    // Some writers store 8-bit values where the standard wants 16.
    if (std::ranges::all_of(m_palette, [](const Pixel& color) { return std::ranges::max(color) < 256; }))
        for (Pixel& color : m_palette)
            for (std::uint16_t& sample : color) sample *= 257;
}

void TiffSamples::convert(std::span<const std::uint8_t* const> planes, std::span<std::uint8_t> run,
                          Stretch& stretch) const {
    if (m_isReady) {
        std::copy_n(planes[0], run.size(), run.begin());
        if (m_stretches) stretch.apply({reinterpret_cast<std::uint16_t*>(run.data()), run.size() / 2}, m_layout);
        return;
    }
    const std::size_t pixelBytes = m_layout.bytesPerPixel();
    for (std::size_t x = 0; x < run.size() / pixelBytes; ++x) {
        const Pixel pixel = pixelAt(planes, x, stretch);
        if (m_layout.wide)
            std::memcpy(&run[x * pixelBytes], pixel.data(), pixelBytes);
        else
            for (std::size_t c = 0; c < pixelBytes; ++c) run[x * pixelBytes + c] = narrowSample(pixel[c]);
    }
}

std::uint32_t TiffSamples::integerAt(const std::uint8_t* row, std::size_t index) const {
    switch (m_bits) {
    case 8: return row[index];
    case 16: return nativeAt<std::uint16_t>(row, index);
    case 32: return nativeAt<std::uint32_t>(row, index);
    default: return packedValue(row, index, m_bits);
    }
}

/// A sample as a share of its full scale.
double TiffSamples::shareAt(const std::uint8_t* row, std::size_t index, int sample) const {
    if (isFloatingPoint()) {
        if (m_bits == 16) return nativeAt<qfloat16>(row, index);
        return m_bits == 32 ? nativeAt<float>(row, index) : nativeAt<double>(row, index);
    }
    const std::uint32_t topBit = 1U << (m_bits - 1);
    if (m_layout.model == ColorModel::Lab && (sample == 1 || sample == 2)) // a and b are signed, with 8 whole bits.
        return std::ldexp(integerAt(row, index) ^ topBit, 8 - m_bits) / 255;
    return (integerAt(row, index) ^ (m_format == SAMPLEFORMAT_INT ? topBit : 0)) / (2.0 * topBit - 1);
}

TiffSamples::Pixel TiffSamples::pixelAt(std::span<const std::uint8_t* const> planes, std::size_t x,
                                        Stretch& stretch) const {
    const std::size_t first = m_planar ? x : x * m_samplesPerPixel;
    const auto share = [&](int sample) {
        return m_planar ? shareAt(planes[sample], x, sample) : shareAt(planes[0], first + sample, sample);
    };
    double alpha = m_layout.alpha ? share(m_usedSamples - 1) : 1;
    const int colors = m_layout.colorChannels();
    Pixel pixel = m_palette.empty() ? Pixel() : m_palette[integerAt(planes[0], first)];
    if (m_palette.empty()) {
        std::array<double, 4> values{};
        for (int c = 0; c < colors; ++c) values[c] = share(c);
        if (m_stretches) stretch.apply(std::span(values).first(colors), alpha);
        for (int c = 0; c < colors; ++c) {
            const double value = m_premultiplied && alpha > 0 ? values[c] / alpha : values[c];
            pixel[c] = toWideSample(m_whiteIsZero ? 1 - value : value);
        }
    }
    pixel[colors] = toWideSample(alpha);
    return pixel;
}

} // namespace lloyd
