#include "compute/image/distinct_colors.h"

#include "compute/core/text.h"
#include "compute/data/moments.h"

namespace lloyd {

void checkPixelCount(std::size_t pixels) {
    if (pixels == 0) throw Error("The image has no pixels.");
    if (pixels > maxPixels)
        throw Error("The image has " + counted(pixels, "pixel") + "; the limit is " + grouped(maxPixels) + ".");
}

PointsInfo imagePointsInfo(std::size_t colors, int columns, std::size_t pixels, const ColorTotals& totals) {
    PointsInfo info;
    info.rows = colors;
    info.columns = columns;
    info.units.shift.assign(columns, 0);
    info.weighted = true;
    info.totalWeight = pixels;
    info.formats.assign(columns, {.coarseQuantum = 1 / colorGrid, .perCoarse = colorGrid});
    info.userLow.assign(columns, 0);
    info.userHigh.assign(columns, 255);
    if (columns == 4 && totals.word[8] > 0) info.userLow[3] -= alphaGap;
    if (columns == 4 && totals.word[9] > 0) info.userHigh[3] += alphaGap;

    std::vector<ColumnMoments> moments(columns);
    for (int j = 0; j < columns; ++j) {
        const double step = 1 / ColorTotals::gridOf(j);
        moments[j] = {static_cast<double>(totals.word[j]) * step, DoubleDouble::of(totals.word[4 + j]) * (step * step)};
    }
    setMoments(info, moments);
    return info;
}

} // namespace lloyd
