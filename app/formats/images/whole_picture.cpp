#include "app/formats/images/whole_picture.h"

#include "app/formats/images/row_samples.h"

#include <QtEndian>

namespace lloyd {
namespace {

/// Scales the samples to the full range of their type, and divides them by alpha if they are premultiplied.
template <typename Sample>
void copyRow(const WholePicture& picture, int y, std::span<std::uint8_t> row) {
    constexpr std::uint32_t full = std::numeric_limits<Sample>::max();
    const std::uint32_t greatest = (1U << picture.bits) - 1;
    const SampleLayout layout = picture.header.layout;
    const std::uint8_t* const from = picture.samples.get() + y * picture.stride;
    if (greatest == full && !picture.premultiplied && picture.channels == layout.channels()) {
        std::copy_n(from, row.size(), row.begin());
        return;
    }
    const auto scaled = [](std::uint32_t sample, std::uint32_t white) {
        return static_cast<Sample>((std::min(sample, white) * full + white / 2) / white);
    };
    auto* to = reinterpret_cast<Sample*>(row.data());
    for (std::int64_t x = 0; x < picture.header.width; ++x) {
        const auto sampleAt = [&](int channel) { return nativeAt<Sample>(from, x * picture.channels + channel); };
        const std::uint32_t alpha = layout.alpha ? sampleAt(picture.channels - 1) : greatest;
        const std::uint32_t white = picture.premultiplied && alpha > 0 ? alpha : greatest;
        for (int channel = 0; channel < layout.colorChannels(); ++channel) *to++ = scaled(sampleAt(channel), white);
        if (layout.alpha) *to++ = scaled(alpha, greatest);
    }
}

} // namespace

LoadedImage buildImage(const WholePicture& picture, ImageReading reading, Pacer& pacer) {
    ImageHeader header = picture.header;
    header.layout.wide = picture.bits > 8;
    header.workingBytes = 0; // The library has its memory by now.
    // These formats state their depth, so a dark picture is never one that fails to fill its type.
    if (!reading.range) reading.range.emplace();
    return decodeFully(reading, [&](const ImageReading& decisions) {
        ImageBuilder builder(header, decisions, pacer);
        if (picture.animated) builder.loseFrames();
        if (picture.hasOtherImages)
            builder.lose(Loss::Pages, "The file holds several images. Only its main one was read.");
        const auto copy = header.layout.wide ? copyRow<std::uint16_t> : copyRow<std::uint8_t>;
        for (int y = 0; y < header.height; ++y) copy(picture, y, builder.addRow(y));
        return builder.finish();
    });
}

bool hasBrand(const QByteArray& start, std::initializer_list<QByteArrayView> brands) {
    if (start.mid(4, 4) != "ftyp") return false;
    const QByteArray box = start.left(qFromBigEndian<quint32>(start.constData()));
    for (qsizetype at = 8; at + 4 <= box.size(); at += 4)
        if (std::ranges::count(brands, QByteArrayView(box).sliced(at, 4)) > 0) return true;
    return false;
}

void describeHeifColors(ImageHeader& header, const QByteArray& profile, int primaries, int transfer) {
    constexpr int unspecified = 2, srgbPrimaries = 1, srgbTransfer = 13;
    std::optional<ColorCoding> coding = codingOfCicp(primaries == unspecified ? srgbPrimaries : primaries,
                                                     transfer == unspecified ? srgbTransfer : transfer, true);
    // Video encoders put a camera's curve on sRGB pictures, and browsers show such pictures as sRGB.
    if (coding && coding->curve == ColorCoding::Curve::Bt709) coding->curve = ColorCoding::Curve::Srgb;
    header.colors = {coding && coding->isHdr() ? coding : std::nullopt, profile, coding};
    if (profile.mid(16, 4) == "GRAY") header.layout.model = ColorModel::Grey;
}

Exif readExifItem(const QByteArray& item) {
    if (item.size() < 4) return {};
    // These formats turn the image by fields of their own, which EXIF's orientation only repeats.
    return {.resolution = readExif(item.mid(qsizetype{4} + qFromBigEndian<quint32>(item.constData()))).resolution};
}

} // namespace lloyd
