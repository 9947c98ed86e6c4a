#include "app/tables/prepare/codings.h"

#include "app/tables/column_choice.h"
#include "app/tables/features.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/name_hints.h"
#include "app/tables/prepare/roles.h"
#include "app/tables/table_error.h"
#include "app/tables/typed_rows.h"

#include <algorithm>

namespace lloyd {
namespace {

using Columns = std::vector<std::size_t>;
using Form = Coding::Form;

/// With more other measures than this, a latitude and longitude are just two more features. Otherwise the table is
/// taken to be one of places, and columns such as accuracy or speed are ignored so that they do not distort the map.
constexpr std::size_t mostMeasuresBesidePlaces = 3;

/// The first latitude and the first longitude among `columns`, in that order; or nothing.
Columns placeAmong(const Columns& columns, const Table& raw, std::span<const ColumnSurvey> surveys,
                   const TableOptions& options) {
    if (options.treatment != Treatment::Automatic) return {};
    const auto find = [&](NameHint hint, double low, double high) {
        return std::ranges::find_if(columns, [&](std::size_t column) {
            const ColumnSurvey& survey = surveys[column];
            // A few values may be out of range: they are marks for "no position".
            return survey.isNumeric() && hintOf(raw.columns[column].name) == hint && survey.quantile(0.1) >= low &&
                   survey.quantile(0.9) <= high;
        });
    };
    const auto latitude = find(NameHint::Latitude, -90, 90);
    const auto longitude = latitude == columns.end() ? latitude : find(NameHint::Longitude, -180, 360);
    return longitude == columns.end() ? Columns() : Columns{*latitude, *longitude};
}

Columns measuresOf(const Table& raw, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                   std::vector<ColumnRole>& roles, const std::vector<bool>& excluded) {
    const auto those = [&](const auto& test) {
        Columns columns;
        for (std::size_t column = 0; column < roles.size(); ++column)
            if (!excluded[column] && test(column)) columns.push_back(column);
        return columns;
    };
    Columns measures = those([&](std::size_t column) { return roles[column].role == Role::Measure; });
    // If there is no measure, other numeric columns such as times or counters are clustered.
    if (measures.empty())
        measures = those([&](std::size_t column) {
            return surveys[column].isNumeric() && raw.columns[column].kind == ColumnKind::Number;
        });
    Columns place = placeAmong(measures, raw, surveys, options);
    if (place.empty() || measures.size() > 2 + mostMeasuresBesidePlaces) return measures;
    for (const std::size_t column : measures) roles[column] = {Role::Ignored, "no part of the place"};
    std::ranges::sort(place);
    return place;
}

Coding codingOf(const Table& raw, std::size_t column, const ColumnSurvey& survey, std::optional<Role> given,
                Pacer& pacer) {
    if (survey.values() == 0 || given == Role::Measure || (survey.isNumeric() && given != Role::Category))
        return {column};
    if (survey.booleans == survey.values()) return {column, Form::Boolean};
    if (raw.columns[column].kind == ColumnKind::Date && given != Role::Category)
        return {.column = column, .form = Form::Time, .dayFirst = hasDayFirst(raw, column, std::nullopt, pacer)};
    // Numbers among words are more likely measures with remarks, such as "<0.5", than the levels of a category.
    if (!given && survey.numbers > 0 && 10 * survey.numbers >= survey.values()) return {column};
    return {.column = column, .form = Form::Levels, .levels = levelsOf(raw, column, pacer)};
}

MapOrigin originOf(const ColumnSurvey& latitudes, const ColumnSurvey& longitudes) {
    double east = 0, out = 0;
    for (const double degrees : longitudes.sample) {
        east += std::sin(degrees * radiansPerDegree);
        out += std::cos(degrees * radiansPerDegree);
    }
    MapOrigin origin{latitudes.quantile(0.5), std::atan2(east, out) / radiansPerDegree};
    if (longitudes.high > 180 && origin.longitude < 0) origin.longitude += 360;

    // The flat map takes a degree of longitude to be as long everywhere as it is at the origin.
    constexpr double mostError = 0.01, mostDegrees = 10;
    const auto isOff = [&](double latitude) {
        return !(std::abs(std::cos(latitude * radiansPerDegree) / std::cos(origin.latitude * radiansPerDegree) - 1) <=
                 mostError);
    };
    const auto isFar = [&](double longitude) {
        return std::abs(std::remainder(longitude - origin.longitude, 360)) > mostDegrees;
    };
    origin.globe = isOff(latitudes.low) || isOff(latitudes.high) || isFar(longitudes.low) || isFar(longitudes.high) ||
                   std::ranges::any_of(longitudes.sample, isFar);
    return origin;
}

} // namespace

void chooseColumns(const Table& raw, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                   Preparation& preparation, Pacer& pacer) {
    const std::vector<std::string> names = raw.names();
    std::vector<ColumnRole>& roles = preparation.roles = guessRoles(raw, surveys, pacer);
    std::vector<std::optional<Role>> given(names.size());
    for (const auto& [name, role] : options.roles)
        for (const std::size_t column : findColumns(names, {name})) {
            given[column] = role;
            roles[column] = {role, "your choice"};
        }
    std::vector<bool> excluded(names.size());
    for (const std::size_t column : findColumns(names, options.exclude)) excluded[column] = true;

    Columns columns = findColumns(names, options.columns);
    std::erase_if(columns, [&](std::size_t column) { return excluded[column]; });
    if (options.columns.empty()) columns = measuresOf(raw, surveys, options, roles, excluded);
    if (columns.empty() && !options.exclude.empty()) throw TableError("--exclude leaves no column to cluster");
    if (columns.empty())
        throw TableError(
            std::string("it has no column of numbers. ") +
            (dynamic_cast<const TypedCells*>(raw.cells.get()) ? "" : "If it was split wrongly, give --delimiter. ") +
            "To cluster a category or a date, name it in --columns");
    checkColumnCount(columns.size());

    const std::vector<std::size_t> place = placeAmong(columns, raw, surveys, options);
    for (const std::size_t column : columns) {
        Coding coding = codingOf(raw, column, surveys[column], given[column], pacer);
        if (std::ranges::count(place, column) > 0) {
            coding = {column, column == place[0] ? Form::Latitude : Form::Longitude};
            roles[column] = {Role::Measure, column == place[0] ? "a latitude" : "a longitude"};
        }
        if (coding.form == Form::Number && !given[column] && roles[column].role != Role::Measure)
            roles[column] = {Role::Measure, options.columns.empty() ? "the only numbers" : "your choice"};
        preparation.codings.push_back(std::move(coding));
    }
}

void measureCodings(std::span<const ColumnSurvey> surveys, Preparation& preparation) {
    const ColumnSurvey *latitudes = nullptr, *longitudes = nullptr;
    for (std::size_t index = 0; index < surveys.size(); ++index) {
        const ColumnSurvey& survey = surveys[index];
        Coding& coding = preparation.codings[index];
        coding.fillValues = survey.fillValues;
        if (!survey.isNumeric()) continue;
        coding.low = survey.low;
        coding.high = survey.high;
        coding.gapValue = survey.quantile(0.5);
        if (coding.form == Form::Latitude) latitudes = &survey;
        if (coding.form == Form::Longitude) longitudes = &survey;
        if (coding.form != Form::Levels) continue;
        std::vector<std::size_t> counts(coding.levels.size());
        for (const double level : survey.sample) ++counts[static_cast<std::size_t>(level)];
        coding.gapValue = static_cast<double>(std::ranges::max_element(counts) - counts.begin());
    }
    if (!latitudes || !longitudes) return;
    const MapOrigin& origin = preparation.origin.emplace(originOf(*latitudes, *longitudes));
    // A gap gets the circular mean, since the median of longitudes around the date line could be anywhere.
    std::ranges::find(preparation.codings, Form::Longitude, &Coding::form)->gapValue = origin.longitude;
}

} // namespace lloyd
