#include "compute/image/distinct_colors.h"

#include "compute/core/text.h"
#include "compute/data/moments.h"

namespace lloyd {
namespace {

/// Sets the box that holds every sRGB colour.
void setGamut(PointsInfo& info) {
    using Corner = std::vector<double>;
    const auto set = [&](Corner low, Corner high) { info.userLow = std::move(low), info.userHigh = std::move(high); };
    switch (info.space) {
    case ColorSpace::Srgb: return set({0, 0, 0}, {255, 255, 255});
    case ColorSpace::Lab: return set({0, -87, -108}, {100, 99, 95});
    case ColorSpace::Oklab: return set({0, -0.24, -0.32}, {1, 0.28, 0.2});
    }
}

} // namespace

void checkPixelCount(std::size_t pixels) {
    if (pixels == 0) throw Error("The image has no pixels.");
    if (pixels > maxPixels)
        throw Error("The image has " + counted(pixels, "pixel") + "; the limit is " + grouped(maxPixels) + ".");
}

PointsInfo imagePointsInfo(std::size_t colors, ColorSpace space, int columns, std::size_t pixels,
                           const ColorTotals& totals) {
    PointsInfo info;
    info.rows = colors;
    info.columns = columns;
    info.units = {std::vector<double>(columns), exponentOf(space)};
    info.space = space;
    info.weighted = true;
    info.totalWeight = pixels;
    info.formats.assign(columns, {.coarseQuantum = 1 / colorGrid, .perCoarse = colorGrid});
    setGamut(info);
    if (columns == 4) {
        info.userLow.push_back(std::ldexp(totals.word[8] > 0 ? -alphaGap : 0, -info.units.exponent));
        info.userHigh.push_back(std::ldexp(totals.word[9] > 0 ? 255 + alphaGap : 255, -info.units.exponent));
    }

    std::vector<ColumnMoments> moments(columns);
    for (int j = 0; j < columns; ++j) {
        const double step = 1 / ColorTotals::gridOf(j);
        moments[j] = {static_cast<double>(totals.word[j]) * step, DoubleDouble::of(totals.word[4 + j]) * (step * step)};
    }
    setMoments(info, moments);
    return info;
}

} // namespace lloyd
