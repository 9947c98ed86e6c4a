#include "app/tables/prepare/prepare.h"

#include "app/tables/column_choice.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/codings.h"
#include "app/tables/prepare/summary.h"
#include "app/tables/prepare/weighting.h"
#include "app/tables/standardize.h"
#include "app/tables/swamped_columns.h"
#include "app/tables/table_error.h"

#include <algorithm>

namespace lloyd {
namespace {

bool hasNoGaps(std::span<const ColumnSurvey> surveys) {
    return std::ranges::all_of(surveys, [](const ColumnSurvey& survey) { return survey.gaps == 0; });
}

GapCounts encode(Table& table, const RowSource& values, bool complete, Pacer& pacer) {
    GapCounts gaps = encodeRows(table, values, complete, pacer);
    if (table.rowMap.clusteredRows() > 0) return gaps;
    const auto emptiest = std::ranges::max_element(gaps.leftOut) - gaps.leftOut.begin();
    throw TableError(std::string("no row has a number in ") +
                     (table.preparation.fillsGaps ? "half of the columns that are used" : "every column that is used") +
                     ". Most gaps are in " + describeColumn(table.names(), table.used[emptiest]) +
                     ". Choose other columns with --columns");
}

void finish(Table& table, const GapCounts& gaps) {
    if (const Scaling& scaling = table.preparation.scaling; !scaling.empty()) {
        table.source = standardized(std::move(table.source), scaling);
        table.features = FeatureMap(table.preparation);
    }
    if (std::string summary = summaryOf(table, gaps); !summary.empty())
        table.notes.insert(table.notes.begin(), std::move(summary));
}

/// Whole numbers beyond 2⁵³, such as times in nanoseconds, can differ in the file and be the same as doubles.
void noteLostDigits(Table& table, std::span<const ColumnSurvey> surveys) {
    constexpr double exactUpTo = 0x1p53, fewSteps = 0x1p-40;
    for (std::size_t index = 0; index < surveys.size(); ++index) {
        const ColumnSurvey& survey = surveys[index];
        const double size = std::abs(survey.high);
        if (survey.isNumeric() && size > exactUpTo && size < 0x1p64 && survey.high - survey.low < size * fewSteps)
            table.notes.push_back("Only the first 16 digits of a number are kept, and those of " +
                                  describeColumn(table.names(), table.used[index]) +
                                  " differ little or not at all in these. Subtract a common offset from them first.");
    }
}

/// Throws if only one of the two files has per cent signs in a column and the other has fractions, since 0.5 could then
/// mean 50% or 0.5%.
void checkPercentages(const Table& table, const Coding& coding, const Column& format, const ColumnSurvey& survey) {
    const bool percent = table.columns[coding.column].percent;
    if (percent == format.percent || !survey.isNumeric()) return;
    const auto [low, high] = percent ? std::pair(coding.low, coding.high) : std::pair(survey.low, survey.high);
    if (low < -1 || high > 1 || (low == 0 && high == 0)) return;
    throw TableError(describeColumn(table.names(), coding.column) + " has per cent signs " +
                     (percent ? "here, but fractions in the first table" : "in the first table, but fractions here") +
                     ", so 0.5 could mean 50% or 0.5%. Write the column the same way in both");
}

} // namespace

void prepare(Table& table, std::span<const ColumnSurvey> surveys, const TableOptions& options, Pacer& pacer) {
    Preparation& preparation =
        table.preparation = {.findsFillValues = options.treatment != Treatment::AsIs,
                             .fillsGaps = options.fillsGaps.value_or(options.treatment == Treatment::Automatic)};
    chooseColumns(table, surveys, options, preparation, pacer);
    const RowSource values = columnValues(table, preparation.codings, pacer);

    // A column that the reader did not parse was surveyed only by its first cells, as text, so it needs a full survey.
    std::vector<ColumnSurvey> chosen;
    bool surveyed = true;
    for (const Coding& coding : preparation.codings) {
        const ColumnSurvey& survey = chosen.emplace_back(surveys[coding.column]);
        surveyed &= survey.rows == values.rows && survey.isNumeric() && coding.form == Coding::Form::Number;
    }
    if (!surveyed) chosen = surveyNumbers(values, preparation.findsFillValues, pacer);
    measureCodings(chosen, preparation);
    chooseTransforms(table, chosen, options, preparation);

    const GapCounts gaps = encode(table, values, hasNoGaps(chosen), pacer);
    preparation.scaling = scalingFor(table, chosen, options, pacer);
    if (preparation.unit == Preparation::Unit::ZScores)
        std::ranges::move(swampedColumnNotes(table, pacer), std::back_inserter(table.notes));
    noteLostDigits(table, chosen);
    finish(table, gaps);
}

void applyPreparation(Table& table, Preparation preparation, Pacer& pacer) {
    table.preparation = std::move(preparation);
    finish(table, encode(table, columnValues(table, table.preparation.codings, pacer), false, pacer));
}

void applyPreparationOfOther(Table& table, Preparation preparation, const std::vector<std::size_t>& columns,
                             std::span<const Column> formats, Pacer& pacer) {
    preparation.roles.clear();
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Coding& coding = preparation.codings[index];
        coding.column = columns[index];
        if (coding.form == Coding::Form::Time)
            coding.dayFirst = hasDayFirst(table, coding.column, coding.dayFirst, pacer);
    }
    const RowSource values = columnValues(table, preparation.codings, pacer);
    const std::vector<ColumnSurvey> surveys = surveyNumbers(values, preparation.findsFillValues, pacer);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Coding& coding = preparation.codings[index];
        const ColumnSurvey& survey = surveys[index];
        if (!formats.empty()) checkPercentages(table, coding, formats[index], survey);
        // A few rows cannot show what is ordinary, so fill values are judged against the first table's range.
        std::vector<double> marks = survey.fillValues;
        marks.insert(marks.end(), {survey.low, survey.high});
        for (const double value : marks)
            if (preparation.findsFillValues && isFillValue(value, coding.low, coding.high) &&
                std::ranges::count(coding.fillValues, value) == 0)
                coding.fillValues.push_back(value);
    }
    table.preparation = std::move(preparation);
    finish(table, encode(table, values, false, pacer));
}

} // namespace lloyd
