#include "compute/data/intake.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/data/merged_rows.h"
#include "compute/data/scales.h"

#include <algorithm>

namespace lloyd {
namespace {

std::string columnName(const RowSource& source, std::size_t column) {
    if (column < source.columnNames.size()) return "column \"" + source.columnNames[column] + '"';
    return "column " + std::to_string(column + 1);
}

/// Narrows the rows to `info.units`, and sets the bounding box in `info`.
void narrow(const RowSource& source, IntakePasses& passes, PointsInfo& info, Pacer& pacer) {
    RowBounds bounds = passes.narrow(info.units, pacer);
    if (const std::size_t cell = bounds.firstBadCell; cell < info.rows * info.columns)
        throw Error("Row " + grouped(cell / info.columns + 1) + ", " + columnName(source, cell % info.columns) +
                    ", is not a finite number.");
    info.userLow = std::move(bounds.low);
    info.userHigh = std::move(bounds.high);
}

/// Returns the scale exponent for the whole of the data, now that its bounding box is known.
int finalExponent(const RowSource& source, const PointsInfo& info, std::span<const ColumnSample> samples) {
    double largest = 0;
    for (std::size_t j = 0; j < info.columns; ++j) {
        const double reach = reachOf(info, j);
        if (std::isinf(reach))
            throw Error("The values of " + columnName(source, j) + " lie too far apart to be subtracted.");
        if (source.units && !(std::ldexp(reach, source.units->exponent) <= farthestValue))
            throw Error("A value in " + columnName(source, j) + " is too far from the data the model was fitted to.");
        largest = std::max(largest, reach);
    }
    return source.units ? source.units->exponent : chooseExponent(samples, largest);
}

} // namespace

PointsInfo checkedShapeOf(const RowSource& source) {
    if (source.rows == 0) throw Error("The data has no rows.");
    if (source.columns == 0) throw Error("The data has no columns.");
    if (source.rows > maxRows)
        throw Error("The data has " + counted(source.rows, "row") + "; the limit is " + grouped(maxRows) + ".");
    if (source.columns > maxColumns)
        throw Error("The data has " + counted(source.columns, "column") + "; the limit is " + grouped(maxColumns) +
                    ".");
    if (source.units && source.units->shift.size() != source.columns)
        throw Error("The data has " + counted(source.columns, "column") + ", but the model has " +
                    grouped(source.units->shift.size()) + ".");
    PointsInfo info;
    info.rows = source.rows;
    info.columns = source.columns;
    return info;
}

std::vector<std::string> takeIn(const RowSource& source, IntakePasses& passes, PointsInfo& info, Pacer& pacer) {
    // The sample nearly always gives the right scale. Only a far outlier forces a second read of the rows.
    std::vector<ColumnSample> samples = sampleColumns(source, passes, pacer);
    for (const ColumnSample& sample : samples) info.units.shift.push_back(sample.shift);
    info.units.exponent = source.units ? source.units->exponent : chooseExponent(samples, 0);
    narrow(source, passes, info, pacer);
    if (const int exponent = finalExponent(source, info, samples); exponent != info.units.exponent) {
        info.units.exponent = exponent;
        narrow(source, passes, info, pacer);
    }

    completeThinSamples(samples, passes, info.units.exponent, pacer);
    std::vector<std::string> notes;
    for (const std::size_t column : chooseFormats(info, samples))
        notes.push_back("The largest values of " + columnName(source, column) +
                        " are so far from the rest that ordinary values lose their digits. If they stand for "
                        "missing data, remove them.");
    if (const std::size_t merged = source.centered ? countMergedRows(passes, info, samples, pacer) : 0; merged > 0)
        notes.push_back("At least " + counted(merged, "row") +
                        " became the same as another when rounded to the 7 digits that distances use.");
    setMoments(info, passes.moments(pacer));
    return notes;
}

} // namespace lloyd
