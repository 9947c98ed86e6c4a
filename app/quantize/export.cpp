#include "app/quantize/export.h"

#include "app/formats/images/png_writer.h"
#include "app/images/frames.h"
#include "app/io/number_text.h"
#include "app/quantize/finish.h"
#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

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

/// Returns a note on each way in which the format changes an animation's timing.
QStringList timingNotes(const Timing& wanted, const ImageFormat& format) {
    const Timing held = format.heldTiming(wanted);
    QStringList notes;
    if (const auto [from, to] = std::ranges::mismatch(wanted.delays, held.delays); from != wanted.delays.end())
        notes << QStringLiteral("%1 cannot hold every delay: one of %2 ms became %3 ms. The frames last %4 s in all, "
                                "against the original's %5 s.")
                     .arg(format.subject)
                     .arg(*from, 0, 'f', 1)
                     .arg(*to, 0, 'f', 0)
                     .arg(durationOf(held) / 1000, 0, 'f', 2)
                     .arg(durationOf(wanted) / 1000, 0, 'f', 2);
    if (held.plays != wanted.plays)
        notes << format.subject + " plays at most " + formatCount(held.plays) + " times, not " +
                     formatCount(wanted.plays) + '.';
    return notes;
}

} // namespace

EncodedImage encode(const IndexedImage& result, const ImageFormat& format, const LoadedImage& original,
                    qint64 originalBytes, Pacer& pacer) {
    const LoadedImage held = format.heldTiming ? original : frameOf(original, 0);
    EncodedImage encoded = inFormat(result, format, held, pacer);
    std::vector<Argb> written = result.palette;
    if (!format.holdsTranslucency) std::ranges::transform(written, written.begin(), hardenedColor);
    if (written != result.palette) encoded.notes << hardAlphaNote(format);
    encoded.losses |= original.losses;
    if (!format.holdsResolution && isForPrint(result.resolution)) {
        encoded.losses |= Loss::Resolution;
        encoded.notes << format.subject + " cannot hold the image's print resolution. PNG and WebP keep it.";
    }
    if (!format.heldTiming && (result.animation || original.losses.testFlag(Loss::Frames))) {
        encoded.losses |= Loss::Frames;
        encoded.notes << format.subject +
                             " cannot hold an animation, so it has the first frame. GIF, PNG and WebP keep all.";
    } else if (result.animation) {
        const QStringList notes = timingNotes(result.animation->timing(), format);
        if (!notes.isEmpty()) encoded.losses |= Loss::Timing;
        encoded.notes += notes;
    }
    encoded.psnr = psnrOf(result, written, held, pacer);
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
