#include "app/quantize/export.h"

#include "app/io/color_text.h"
#include "app/io/gif_writer.h"
#include "app/io/output_file.h"
#include "app/io/png_writer.h"
#include "app/io/webp_writer.h"
#include "app/quantize/finish.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"
#include "compute/image/quantize.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

QByteArray bytesOf(const IndexedImage& image, ImageFormat format, Pacer& pacer) {
    if (format == ImageFormat::Png) return encodeIndexedPng(image.size, image.labels, image.palette, pacer);
    if (format == ImageFormat::WebP) return encodeLosslessWebP(image, pacer);
    GifEncoder gif(image.size, GifEncoder::Kind::Still);
    gif.add(image, pacer);
    return gif.finish();
}

/// Entries that were recoloured alike print as one.
QByteArray maskOf(const IndexedImage& image, Argb color, Pacer& pacer) {
    constexpr Argb whiteAndBlack[] = {0xffffffff, 0xff000000};
    const Labels mask(image.labels.size(), 2);
    parallelFor(mask.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView labels = image.labels.view(), inked = mask.view();
        for (std::size_t i = begin; i < end; ++i) inked.set(i, image.palette[labels[i]] == color ? 1 : 0);
    });
    return encodeIndexedPng(image.size, mask, whiteAndBlack, pacer);
}

} // namespace

EncodedImage encode(const IndexedImage& result, ImageFormat format, const LoadedImage& original, qint64 originalBytes,
                    Pacer& pacer) {
    EncodedImage encoded{bytesOf(result, format, pacer)};
    std::vector<Argb> written = result.palette;
    if (format == ImageFormat::Gif) std::ranges::transform(written, written.begin(), hardenedColor);
    if (written != result.palette) encoded.notes << gifAlphaNote();
    encoded.psnr = psnr(original.pixels(), result.labels, written, pacer);
    if (originalBytes > 0 && encoded.bytes.size() > originalBytes)
        encoded.notes << QStringLiteral("The output is larger than the original: %1 bytes against %2 bytes.")
                             .arg(encoded.bytes.size())
                             .arg(originalBytes);
    return encoded;
}

QString gifAlphaNote() {
    return "A GIF has no translucent pixels, so they became clear or opaque. PNG and WebP keep them.";
}

QStringList alphaNotes(const PlacedImage& source, std::vector<Argb> palette, ImageFormat format) {
    if (format == ImageFormat::Gif) std::ranges::transform(palette, palette.begin(), hardenedColor);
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

QStringList writeMasks(const IndexedImage& image, const QString& folder, const QString& name, const QStringList& inputs,
                       Pacer& pacer) {
    const std::vector<double> counts = pixelCountsOf(image, pacer);
    const qsizetype digits = std::max<qsizetype>(2, QString::number(counts.size()).size());
    std::vector<Argb> colors;
    QStringList paths;
    for (std::size_t entry = 0; entry < counts.size(); ++entry) {
        const Argb color = image.palette[entry];
        if (counts[entry] == 0 || alphaOf(color) == 0 || std::ranges::count(colors, color) > 0) continue;
        const QString number = QString::number(entry + 1).rightJustified(digits, '0');
        colors.push_back(color);
        paths << QDir(folder).filePath(name + '-' + number + '-' + hexOf(color).mid(1) + ".png");
        refuseToOverwrite(paths.back(), inputs);
    }
    makeFolder(folder);
    for (qsizetype i = 0; i < paths.size(); ++i) writeFile(paths[i], maskOf(image, colors[i], pacer), pacer);
    return paths;
}

QStringList staleMaskNotes(const QString& folder, const QString& name, const QStringList& written) {
    const QRegularExpression mask('^' + QRegularExpression::escape(name) + R"(-\d{2,}-([0-9a-f]{2}){3,4}\.png$)");
    const QDir directory(folder);
    QStringList names = directory.entryList(QDir::Files | QDir::Hidden, QDir::Name).filter(mask);
    names.removeIf([&](const QString& found) { return written.contains(directory.filePath(found)); });
    if (names.isEmpty()) return {};
    return {QStringLiteral("\"%1\" still holds %2 of this name, such as \"%3\". Do not mix old with new.")
                .arg(folder, QString::fromStdString(counted(names.size(), "older mask")), names.front())};
}

} // namespace lloyd
