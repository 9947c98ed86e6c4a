#include "app/formats/palettes/palette_file.h"

#include "app/formats/images/qt_images.h"
#include "app/formats/palettes/ase_palette.h"
#include "app/formats/palettes/color_tables.h"
#include "app/io/color_text.h"
#include "app/io/input_file.h"
#include "app/io/number_text.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <QFileInfo>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTextStream>

#include <bit>

namespace lloyd {
namespace {

QString linesOf(std::span<const Argb> palette, const auto& lineOf) {
    QString text;
    for (int number = 1; const Argb color : palette) text += lineOf(color, number++) + '\n';
    return text;
}

QByteArray gplOf(std::span<const Argb> palette, const QString& title) {
    const auto line = [](Argb color, int) {
        return QString::asprintf("%3d %3d %3d\t", qRed(color), qGreen(color), qBlue(color)) + hexOf(color);
    };
    return ("GIMP Palette\nName: " + title.simplified() + "\nColumns: 0\n#\n" + linesOf(palette, line)).toUtf8();
}

QByteArray hexListOf(std::span<const Argb> palette, const QString& /*title*/) {
    return linesOf(palette, [](Argb color, int) { return hexOf(color).mid(1); }).toUtf8();
}

QByteArray cssOf(std::span<const Argb> palette, const QString& /*title*/) {
    const auto line = [](Argb color, int number) { return QString("  --color-%1: %2;").arg(number).arg(hexOf(color)); };
    return (":root {\n" + linesOf(palette, line) + "}\n").toUtf8();
}

QByteArray aseOf(std::span<const Argb> palette, const QString& /*title*/) {
    std::vector<Swatch> swatches;
    for (const Argb color : palette) swatches.push_back({color, hexOf(color)});
    return encodeAse(swatches);
}

QByteArray jascOf(std::span<const Argb> palette, const QString& /*title*/) {
    return encodeJasc(palette);
}

QByteArray actOf(std::span<const Argb> palette, const QString& /*title*/) {
    return encodeAct(palette);
}

QByteArray jsonOf(std::span<const Argb> palette, const QString& name) {
    QJsonArray colors;
    for (const Argb color : palette) colors.append(hexOf(color));
    return QJsonDocument(QJsonObject{{"name", name}, {"colors", colors}}).toJson();
}

/// Draws squares in rows of 16, or smaller ones in rows of 256 for a large palette. The rest of the last row is clear.
QByteArray swatchSheetOf(std::span<const Argb> palette, const QString& /*title*/) {
    constexpr int side = 32;
    const auto count = static_cast<int>(palette.size());
    const int columns = std::min(count, count <= 256 ? 16 : 256);
    QImage cells(columns, (count + columns - 1) / columns, QImage::Format_ARGB32);
    cells.fill(0);
    for (int i = 0; i < count; ++i) cells.setPixel(i % columns, i / columns, palette[i]);

    // Qt's own scaling premultiplies, which would change translucent colours.
    const int scale = count <= 256 ? side : side / 8;
    QImage sheet(cells.size() * scale, QImage::Format_ARGB32);
    for (int y = 0; y < sheet.height(); ++y)
        for (int x = 0; x < sheet.width(); ++x) sheet.setPixel(x, y, cells.pixel(x / scale, y / scale));
    Pacer unwatched;
    return encodePng(sheet, unwatched);
}

/// Returns a swatch's colour. If its name is that colour in hex with an alpha, the alpha is taken from the name.
Argb colorOf(const Swatch& swatch) {
    const std::optional<Argb> named = swatch.name.startsWith('#') ? parseHexColor(swatch.name) : std::nullopt;
    return named && (*named | 0xff000000) == swatch.color ? *named : swatch.color;
}

std::vector<Argb> decodeGpl(const QStringList& lines, const QString& path) {
    static const QRegularExpression ignored("^(#|Name:|Columns:|Channels:|$)");
    const int channels = lines.contains("Channels: RGBA") ? 4 : 3; // As Aseprite writes it.
    std::vector<Argb> palette;
    for (qsizetype line = 1; line < lines.size(); ++line) {
        if (lines[line].contains(ignored)) continue;
        const QStringList words = QString(lines[line]).replace(',', ' ').split(' ', Qt::SkipEmptyParts);
        int levels[] = {0, 0, 0, 255};
        for (int channel = 0; channel < channels; ++channel) {
            bool isNumber = false;
            levels[channel] = words.value(channel).toInt(&isNumber);
            if (!isNumber || levels[channel] < 0 || levels[channel] > 255)
                throw readError(
                    path,
                    QStringLiteral("line %1 does not start with %2 numbers from 0 to 255").arg(line + 1).arg(channels));
        }
        palette.push_back(colorOf({qRgba(levels[0], levels[1], levels[2], levels[3]), words.value(channels)}));
    }
    return palette;
}

std::vector<Argb> decodeHex(const QStringList& lines, const QString& path) {
    static const QRegularExpression comment("(;|//|^# |^#$).*"), separator("[ ,]");
    // "255 128 100" would pass for three colours in short hex.
    static const QRegularExpression levels(R"(^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)([ ,]+|$)){3})");
    // Paint.NET's lists put alpha first.
    const bool alphaFirst = lines.value(0).contains("paint.net", Qt::CaseInsensitive);
    std::vector<Argb> palette;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        if (lines[line].contains(levels))
            throw readError(path, QStringLiteral("line %1 has red, green and blue as decimal numbers. Write them in "
                                                 "hex, such as #ff8800, or make \"GIMP Palette\" the first line")
                                      .arg(line + 1));
        for (const QString& word : QString(lines[line]).remove(comment).split(separator, Qt::SkipEmptyParts)) {
            const std::optional<Argb> color = parseHexColor(word);
            if (!color)
                throw readError(
                    path, QStringLiteral(
                              "it is not a GPL, ASE, JASC or ACT palette nor an image, and line %1 is not a colour in "
                              "hex, such as #ff8800")
                              .arg(line + 1));
            palette.push_back(alphaFirst && word.size() == 8 ? std::rotl(*color, 8) : *color);
        }
    }
    return palette;
}

std::vector<Argb> decodePalette(const QByteArray& bytes, const QString& path) {
    if (isAse(bytes)) {
        std::vector<Argb> palette;
        for (const Swatch& swatch : decodeAse(bytes, path)) palette.push_back(colorOf(swatch));
        return palette;
    }
    if (isRiffPalette(bytes)) return decodeRiffPalette(bytes, path);
    // An ACT may begin with any bytes, and a list in hex may have an ACT's size.
    if (hasSizeOfAct(bytes) && path.endsWith(".act", Qt::CaseInsensitive)) return decodeAct(bytes);
    if (auto colors = decodeSwatchImage(bytes, path)) return std::move(*colors);
    if (hasSizeOfAct(bytes) && !isText(bytes) && !QStringConverter::encodingForData(bytes)) return decodeAct(bytes);
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    QStringList lines = QTextStream(bytes).readAll().split(lineEnd); // The stream follows a byte order mark.
    for (QString& line : lines) line = line.simplified();
    if (lines.front() == "JASC-PAL") return decodeJasc(lines, path);
    return lines.front().startsWith("GIMP Palette") ? decodeGpl(lines, path) : decodeHex(lines, path);
}

const std::vector<PaletteFormat>& paletteFormats() {
    static const std::vector<PaletteFormat> formats{
        {"GIMP palette", "gpl", gplOf},   {"Adobe swatch exchange", "ase", aseOf},
        {"Hex values", "hex", hexListOf}, {"CSS", "css", cssOf},
        {"JSON", "json", jsonOf},         {"Swatch image", "png", swatchSheetOf},
        {"JASC palette", "pal", jascOf},  {"Adobe colour table", "act", actOf}};
    return formats;
}

} // namespace

QStringList paletteSuffixes() {
    QStringList suffixes;
    for (const PaletteFormat& format : paletteFormats()) suffixes << format.suffix;
    return suffixes;
}

QString paletteFileFilter() {
    QStringList filters;
    for (const PaletteFormat& format : paletteFormats()) filters << format.name + " (*." + format.suffix + ')';
    return filters.join(";;");
}

PaletteFormat paletteFormatOf(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (const qsizetype index = paletteSuffixes().indexOf(suffix == "txt" ? "hex" : suffix); index >= 0)
        return paletteFormats()[index];
    throw Error("Cannot write \"" + path.toStdString() + "\": a palette's name must end in " +
                anyOfSuffixes(paletteSuffixes()).toStdString() + '.');
}

QByteArray encodePalette(std::span<const Argb> palette, const PaletteFormat& format, const QString& name) {
    if (palette.empty()) throw Error("There is no palette to write.");
    return format.encode(palette, name);
}

std::vector<Argb> readPalette(const QString& path) {
    constexpr qint64 largestFile = 16'000'000;
    QFile file(path);
    openInput(file);
    const QByteArray bytes = file.read(largestFile + 1);
    if (bytes.size() > largestFile) throw readError(path, "it is too large to be a palette");
    std::vector<Argb> palette = decodePalette(bytes, path);
    if (palette.empty()) throw readError(path, "the palette has no colours");
    if (std::ssize(palette) >= maxClusters)
        throw readError(path,
                        QString::fromStdString("a palette must have fewer than " + counted(maxClusters, "colour")));
    return palette;
}

} // namespace lloyd
