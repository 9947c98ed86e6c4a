#include "app/tables/prepare/set_aside.h"

#include "app/tables/directions.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/codings.h"
#include "app/tables/prepare/prepared_rows.h"
#include "app/tables/prepare/weighting.h"
#include "app/tables/row_sets.h"
#include "app/tables/standardize.h"
#include "app/tables/stored_numbers.h"
#include "compute/core/text.h"
#include "compute/data/row_filters.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Makes a prepared table raw again. `columnValues` parses from the cells whatever numbers they do not store.
void makeRaw(Table& table) {
    const auto stored = std::dynamic_pointer_cast<const StoredNumbers>(table.cells);
    std::erase_if(table.used, [&](std::size_t column) { return !stored || !stored->storesNumbers(column); });
    table.rowMap = {table.rowMap.inputRows(), {}};
    table.filledGaps = nullptr;
    table.source = {table.rowMap.inputRows(), table.used.size(),
                    [stored, used = table.used](std::size_t first, std::size_t count, double* out) {
                        stored->read(first, count, used, out);
                    }};
}

/// The places of the input rows `rows` among the clustered rows of `map`, in ascending order.
std::vector<std::size_t> placesOf(const RowSet& rows, const RowMap& map, Pacer& pacer) {
    std::vector<std::size_t> places;
    places.reserve(rows.count());
    for (std::size_t row = 0; row < map.inputRows(); ++row) {
        if (row % 65'536 == 0) pacer.poll();
        if (const auto place = rows.contains(row) ? map.clusteredRow(row) : std::nullopt) places.push_back(*place);
    }
    return places;
}

RowSource withoutFillValues(RowSource values, const std::vector<Coding>& codings) {
    values.read = [read = std::move(values.read), &codings](std::size_t first, std::size_t count, double* out) {
        read(first, count, out);
        for (std::size_t j = 0; j < codings.size(); ++j)
            for (const double mark : codings[j].fillValues)
                for (std::size_t row = 0; row < count; ++row)
                    if (double& value = out[row * codings.size() + j]; value == mark) value = NAN;
    };
    return values;
}

/// Places keep their values for gaps, which go with the origin.
void measureGapValues(std::span<const ColumnSurvey> surveys, Preparation& preparation) {
    Preparation measured = preparation;
    measureCodings(surveys, measured);
    for (std::size_t index = 0; index < surveys.size(); ++index)
        if (Coding& coding = preparation.codings[index]; !coding.isPlace())
            coding.gapValue = measured.codings[index].gapValue;
}

} // namespace

void setRowsAside(Table& table, const RowSet& rows, const TableOptions& options, Pacer& pacer) {
    if (rows.empty()) return;
    const std::size_t inputRows = table.rowMap.inputRows();
    if (endOf(rows) > inputRows)
        throw Error("Row " + grouped(endOf(rows)) + " is to be left out, but the table has only " +
                    counted(inputRows, "row") + '.');
    const auto requireRows = [](std::size_t left) {
        if (left == 0) throw Error("None of the rows that remain can be clustered.");
    };
    requireRows(inputRows - rows.count());

    Preparation& preparation = table.preparation;
    preparation.scaling = {};
    makeRaw(table);
    const RowSource values = columnValues(table, preparation.codings, pacer);
    const std::vector<ColumnSurvey> surveys = surveyNumbers(
        withoutFillValues(withoutRows(values, placesOf(rows, table.rowMap, pacer)), preparation.codings), false, pacer);
    measureGapValues(surveys, preparation);
    encodeRows(table, values, false, pacer);
    leaveOutRows(table, placesOf(rows, table.rowMap, pacer), pacer);
    requireRows(table.source.rows);

    preparation.scaling = scalingFor(table, surveys, options, pacer);
    if (!preparation.scaling.empty()) table.source = standardized(std::move(table.source), preparation.scaling);
    table.features = FeatureMap(preparation);
    table.notes.push_back("Set aside " + grouped(rows.count()) + " of " + counted(inputRows, "row") +
                          (preparation.unit == Preparation::Unit::ZScores ? ". The z-scores are of the others." : "."));
}

} // namespace lloyd
