#include "app/cli/quantize_options.h"

#include "app/formats/palettes/palette_file.h"
#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "app/quantize/merging.h"
#include "app/quantize/setting_names.h"

#include <QRegularExpression>
#include <QStringList>

#include <cmath>

namespace lloyd::cli {
namespace {

/// An option whose value is one of `names`, which are in the order of the enumeration.
template <typename Enum>
Option choice(const std::string& option, const QStringList& names, const std::string& help,
              const std::function<void(Enum)>& set) {
    return {option, names.join('|').toStdString(), help,
            [=](const std::string& text) { set(static_cast<Enum>(parseChoice(text, names))); }};
}

Argb parseColor(const std::string& text) {
    if (const auto color = parseHexColor(QString::fromStdString(text))) return *color;
    throw UsageError("needs a colour such as '#ff8800', not \"" + text + "\".");
}

/// The two sides of `separator`. `example` is for the error.
std::pair<std::string, std::string> halvesOf(const std::string& text, char separator, const std::string& example) {
    const QStringList parts = QString::fromStdString(text).toLower().split(separator);
    if (parts.size() != 2 || parts.contains(""))
        throw UsageError("must look like " + example + ", not \"" + text + "\".");
    return {parts[0].toStdString(), parts[1].toStdString()};
}

QSize parseSize(const std::string& text) {
    const auto [width, height] = halvesOf(text, 'x', "800x600");
    return {static_cast<int>(parseWhole(width, 1, maxPixels)), static_cast<int>(parseWhole(height, 1, maxPixels))};
}

std::pair<Argb, Argb> parseColorPair(const std::string& text) {
    const auto [from, to] = halvesOf(text, '=', "'#ff0000=#0000ff'");
    return {parseColor(from), parseColor(to)};
}

/// Parses "50000", "50k" or "1.5MB".
qint64 parseBytes(const std::string& text) {
    static const QRegularExpression form(R"(^(\d[\d.e]*) ?([km]?)b?$)");
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text).toLower());
    const double unit = std::pow(1000, QStringList{"", "k", "m"}.indexOf(match.captured(2)));
    const double bytes = std::round(match.captured(1).toDouble() * unit);
    if (bytes < 1 || bytes > 1e15) throw UsageError("needs a size such as 50000, 50k or 1.5M, not \"" + text + "\".");
    return static_cast<qint64>(bytes);
}

} // namespace

std::vector<Option> QuantizeOptions::options() {
    constexpr int largestSpeck = 10'000;
    FinishSettings& finish = settings.finish;
    return {
        {.names = "IMAGE",
         .value = "FILE",
         .help = "The images to read",
         .set = [&](const std::string& text) { setText(images.emplace_back())(text); },
         .required = true,
         .repeats = true},
        {"-o,--output", "OUT",
         "The " + anyOfSuffixes(writtenImageSuffixes()).toStdString() + " file to write; for several images, a folder",
         setText(output), true},
        choice<std::size_t>("--format", writtenImageSuffixes(), "The format of the files in a folder (default png)",
                            [&](std::size_t chosen) { format = writtenImageFormats()[chosen]; }),
        {"--paint-by-numbers", "", "Write a sheet to paint, as a PDF always is, also for an SVG",
         [&](const std::string&) { paintByNumbers = true; }},
        choice<std::size_t>("--paper", paperNames().join(' ').toLower().split(' '), "The sheet's size (default a4)",
                            [&](std::size_t chosen) { paper = papers()[chosen]; }),
        choice<ColorSpace>("--space", spaceNames(), "Where colours are compared (default srgb)",
                           [&](ColorSpace chosen) { settings.space = chosen; }),
        choice<Dither>("--dither", ditherNames(),
                       "How to mix colours to hide bands; auto is best for photos (default none)",
                       [&](Dither chosen) {
                           finish.dither = chosen;
                           settings.palette.ditherFit = ditherFitFor(finish);
                       }),
        {"--dither-strength", "X", "From 0 to 1 (default 1)",
         [&](const std::string& text) {
             strengthGiven = true;
             finish.ditherStrength = parseNonNegative(text);
             if (finish.ditherStrength > 1) throw UsageError("must be from 0 to 1, not " + text + ".");
             settings.palette.ditherFit = ditherFitFor(finish);
         }},
        {.names = "--lock",
         .value = "'#rrggbb'",
         .help = "Keep this colour exactly, as one of the k; may be repeated",
         .set = [&](const std::string& text) { settings.palette.locked.push_back(parseColor(text)); },
         .repeats = true},
        {.names = "--recolor",
         .value = "'#from=#to'",
         .help = "Show an entry of the palette in another colour; may be repeated",
         .set =
             [&](const std::string& text) {
                 const auto [from, to] = parseColorPair(text);
                 finish.recolored[from] = to;
             },
         .repeats = true},
        {.names = "--merge",
         .value = "'#from=#to'",
         .help = "Give the pixels of one entry to another, and drop it from the palette; may be repeated",
         .set =
             [&](const std::string& text) {
                 const auto [from, to] = parseColorPair(text);
                 mergeEntries(finish, from, to);
             },
         .repeats = true},
        {"--own-colors", "", "Use only colours that the image has, as pixel art needs",
         [&](const std::string&) { settings.palette.ownColors = true; }},
        {"--no-accents", "", "Spend no entries on small vivid patches, for the highest PSNR",
         [&](const std::string&) { settings.palette.keepsAccents = false; }},
        {"--matte", "'#rrggbb'", "Blend soft edges onto this colour; clear pixels stay clear",
         [&](const std::string& text) {
             settings.matte = parseColor(text);
             if (settings.matte < 0xff000000) throw UsageError("must be opaque, and " + text + " is not.");
         }},
        {"--palette", "FILE", "Use just the colours of this palette file or strip of swatches; -k is not needed",
         setText(paletteIn)},
        {"--palette-out", "FILE", "Write the palette as " + anyOfSuffixes(paletteSuffixes()).toStdString(),
         setText(paletteOut)},
        {"--shared-palette", "", "Give all the images one palette", [&](const std::string&) { sharedPalette = true; }},
        {"--srgb", "", "Convert an image of a wide gamut to sRGB", [&](const std::string&) { settings.srgb = true; }},
        {"--first-frame", "", "Read only the first frame of an animation",
         [&](const std::string&) { firstFrame = true; }},
        {"--resize", "WxH", "First shrink the image to fit in this size",
         [&](const std::string& text) { settings.fitWithin = parseSize(text); }},
        {"--despeckle", "PIXELS", "Merge patches of up to this many pixels into what is around them",
         setWhole(finish.despeckle, 0, largestSpeck)},
        {"--masks", "DIR", "Write a black and white mask for each colour", setText(masks)},
        {"--force", "", "Replace other files that have the names of masks, or of images in a folder",
         [&](const std::string&) { force = true; }},
        {"--save", "SCENE", "Write a scene that the window opens and replay repeats", setText(scene)},
        {"--psnr", "DB", "Use the fewest colours, up to K (default 256), that reach this PSNR",
         [&](const std::string& text) { settings.targetPsnr = parseNonNegative(text); }},
        {"--max-bytes", "N",
         "Write the best result, of up to K colours (default 256), that is no larger; 50k is 50,000",
         [&](const std::string& text) { settings.maxBytes = parseBytes(text); }},
    };
}

void QuantizeOptions::check() const {
    if (strengthGiven && settings.finish.dither == Dither::None)
        throw UsageError("--dither-strength needs --dither auto, floyd-steinberg or ordered.");
    if (settings.targetPsnr && !paletteIn.empty())
        throw UsageError("--psnr cannot go with --palette, which fixes the colours.");
    if (settings.palette.ownColors && !paletteIn.empty())
        throw UsageError("--own-colors cannot go with --palette, which fixes the colours.");
    if (!scene.empty() && (images.size() > 1 || sharedPalette))
        throw UsageError("--save is for one image with its own palette.");
    if (!paletteOut.empty() && images.size() > 1 && !sharedPalette && paletteIn.empty())
        throw UsageError("--palette-out needs --shared-palette when there are several images.");
}

ImageFormat QuantizeOptions::withSheetOptions(const ImageFormat& named) const {
    if (paintByNumbers && !named.trace) throw UsageError("--paint-by-numbers writes a .pdf or an .svg file.");
    if (paintByNumbers || named.name == sheetFormat().name)
        return sheetFormat(named.suffixes.front(), paper.value_or(papers().front()));
    if (paper) throw UsageError("--paper is for a paint-by-numbers sheet: write a .pdf, or add --paint-by-numbers.");
    return named;
}

} // namespace lloyd::cli
