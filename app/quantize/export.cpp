#include "app/quantize/export.h"

#include "app/formats/images/png_writer.h"
#include "compute/core/parallel.h"
#include "compute/image/color_point.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>

namespace lloyd {
namespace {

EncodedImage inFormat(const IndexedImage& result, const ImageFormat& format, const LoadedImage& original,
                      Pacer& pacer) {
    if (!format.trace) return {format.encode(result, pacer)};
    format.checkColorCount(result.palette.size());
    TracedFile file = format.trace(result, original.pixels(), pacer);
    return {.bytes = std::move(file.bytes), .notes = file.notes, .losses = file.keepsPixels ? Losses() : Loss::Tracing};
}

} // namespace

EncodedImage encode(const IndexedImage& result, const ImageFormat& format, const LoadedImage& original,
                    qint64 originalBytes, Pacer& pacer) {
    EncodedImage encoded = inFormat(result, format, original, pacer);
    std::vector<Argb> written = result.palette;
    if (!format.holdsTranslucency) std::ranges::transform(written, written.begin(), hardenedColor);
    if (written != result.palette) encoded.notes << hardAlphaNote(format);
    encoded.losses |= original.losses;
    if (!format.holdsResolution && isForPrint(result.resolution)) {
        encoded.losses |= Loss::Resolution;
        encoded.notes << format.subject + " cannot hold the image's print resolution. PNG and WebP keep it.";
    }
    encoded.psnr = psnr(original.pixels(), result.labels, written, pacer);
    if (!format.trace && originalBytes > 0 && encoded.bytes.size() > originalBytes)
        encoded.notes << QStringLiteral("The output is larger than the original: %1 bytes against %2 bytes.")
                             .arg(encoded.bytes.size())
                             .arg(originalBytes);
    return encoded;
}

QString hardAlphaNote(const ImageFormat& format) {
    return format.subject + " has no translucent pixels, so they became clear or opaque. PNG and WebP keep them.";
}

QStringList alphaNotes(const PlacedImage& source, std::vector<Argb> palette, const ImageFormat& format) {
    if (!format.holdsTranslucency) std::ranges::transform(palette, palette.begin(), hardenedColor);
    const auto has = [](std::span<const Argb> colors, AlphaKind kind) {
        return std::ranges::find(colors, kind, kindOf) != colors.end();
    };
    const auto loses = [&](AlphaKind kind) { return !has(palette, kind) && has(source.image.pixels(), kind); };
    const QString note =
        "The palette has no %1 entry, so %1 pixels did not stay %1. Allow one more colour to keep them.";
    QStringList notes;
    if (source.colors.info().columns == 4 && loses(AlphaKind::Clear)) notes << note.arg("clear");
    if (loses(AlphaKind::Opaque)) notes << note.arg("opaque");
    return notes;
}

QByteArray maskOf(const IndexedImage& image, Argb color, Pacer& pacer) {
    constexpr Argb white = 0xffffffff, black = 0xff000000;
    Labels mask(image.labels.size(), 2);
    parallelFor(mask.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView labels = image.labels.view(), inked = mask.view();
        for (std::size_t i = begin; i < end; ++i) inked.set(i, image.palette[labels[i]] == color ? 1 : 0);
    });
    return encodeIndexedPng({image.size, std::move(mask), {white, black}, image.resolution}, pacer);
}

} // namespace lloyd
