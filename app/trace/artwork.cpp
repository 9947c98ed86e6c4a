#include "app/trace/artwork.h"

#include "app/trace/fringes.h"
#include "app/trace/pixel_loops.h"

#include <QSet>

namespace lloyd {
namespace {

constexpr int largestSprite = 64; // In pixels on a side.

LabelMap labelMapOf(const IndexedImage& image, Pacer& pacer) {
    LabelMap map{image.size.width(), image.size.height(), std::vector<std::uint8_t>(image.labels.size()),
                 image.palette};
    forPixelsInParallel(map, pacer, [&](int, int, std::size_t pixel) {
        map.labels[pixel] = static_cast<std::uint8_t>(image.labels[pixel]);
    });
    return map;
}

/// Counts the colours of `original` at the pixels that `counts` accepts, and stops at `most`.
int countColors(const LabelMap& map, Pixels original, int most, Pacer& pacer, const auto& counts) {
    QSet<Argb> colors;
    std::optional<Argb> last;
    forPixels(map, pacer, [&](int, int, std::size_t pixel) {
        if (colors.size() < most && original[pixel] != last && counts(pixel)) colors << *(last = original[pixel]);
    });
    return static_cast<int>(colors.size());
}

/// Whether no two borders are one pixel apart, across or down. That holds for rectangles, and for pixel art that was
/// enlarged by any factor from 2 up.
bool isBlocky(const LabelMap& map, Pacer& pacer) {
    std::vector<bool> columns(map.width), rows(map.height);
    forBorders(map, pacer, [&](std::size_t first, std::size_t second) {
        if (second - first == static_cast<std::size_t>(map.width))
            rows[second / map.width] = true;
        else
            columns[second % map.width] = true;
    });
    const auto isSparse = [](const std::vector<bool>& lines) {
        return std::ranges::adjacent_find(lines, std::logical_and()) == lines.end();
    };
    return isSparse(columns) && isSparse(rows);
}

/// Whether borders turn so often that the single pixels are the picture, as in a dithered image.
bool isDetailed(const LabelMap& map, Pacer& pacer) {
    std::size_t turns = 0;
    forPixels(map, pacer, [&](int x, int y, std::size_t pixel) {
        if (x == 0 || y == 0) return;
        const Argb a = map.color(pixel - map.width - 1), b = map.color(pixel - map.width), c = map.color(pixel - 1),
                   d = map.color(pixel);
        turns += (a == d) != (b == c) && ((a == b) != (c == d) || (a == c) != (b == d));
    });
    return turns * 25 > map.labels.size();
}

/// Whether the borders of an image of few colours are anti-aliased: many of their pixels are blends, of several shades.
/// Otherwise a line of an in-between colour was drawn on purpose.
bool isAntialiased(const Defringed& clean, Pixels original, Pacer& pacer) {
    constexpr int fewestShades = 4;
    std::ptrdiff_t length = 0;
    forBorders(clean.map, pacer, [&](std::size_t, std::size_t) { ++length; });
    const auto isBlend = [&](std::size_t pixel) { return clean.blends[pixel] != 0; };
    return std::ranges::count(clean.blends, 1) * 6 > length &&
           countColors(clean.map, original, fewestShades, pacer, isBlend) == fewestShades;
}

} // namespace

Artwork artworkOf(const IndexedImage& image, Pixels original, Pacer& pacer) {
    using enum Artwork::Kind;
    LabelMap map = labelMapOf(image, pacer);
    const int colors = countColors(map, original, 257, pacer, [](std::size_t) { return true; });
    const bool isSmall = std::max(map.width, map.height) <= largestSprite;
    if ((isSmall && colors <= 32) || isBlocky(map, pacer)) return {std::move(map), PixelArt};

    const EntrySurvey survey(map, original, pacer);
    if (survey.isMostlyFlat) {
        Defringed clean = withoutFringes(map, original, survey, pacer);
        if (colors > 256 || isAntialiased(clean, original, pacer))
            return {std::move(clean.map), Graphic, original, survey.shades, survey.isNoisy || colors <= 32};
    } else if (!survey.isExact) {
        return {std::move(map), Photo, original, survey.shades};
    }
    const Artwork::Kind kind = isSmall || isDetailed(map, pacer) ? PixelArt : Graphic;
    return {std::move(map), kind};
}

} // namespace lloyd
