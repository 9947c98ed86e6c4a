#include "app/tables/prepare/roles.h"

#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/name_hints.h"

#include <QDate>

#include <QRegularExpression>
#include <algorithm>
#include <unordered_map>

namespace lloyd {
namespace {

/// With fewer rows than this, any column could be in order, or have two values, by chance.
constexpr std::size_t enoughRows = 20;

bool liesWithin(const ColumnSurvey& survey, double low, double high) {
    return survey.low >= low && survey.high <= high;
}

bool couldBeUnixTime(const ColumnSurvey& survey) {
    return std::ranges::any_of(unixTimeUnits,
                               [&](double unit) { return lloyd::couldBeUnixTime(survey.low, survey.high, unit); });
}

/// Whether the values rise by a constant step from row to row. A sample's values may each be off by one stratum.
bool risesEvenly(const ColumnSurvey& survey) {
    const std::vector<double>& sample = survey.sample;
    const double step = (sample.back() - sample.front()) / static_cast<double>(sample.size() - 1);
    const double slack = step * (sample.size() == survey.values() ? 0.1 : 2);
    for (std::size_t i = 0; i < sample.size(); ++i)
        if (std::abs(sample[i] - sample.front() - static_cast<double>(i) * step) > slack) return false;
    return step > 0;
}

/// Whether the values look like row numbers: they rise evenly, or are distinct whole numbers with few missing.
bool countsRows(const ColumnSurvey& survey) {
    if (survey.values() < enoughRows) return false;
    return risesEvenly(survey) || (survey.high - survey.low < 1.2 * static_cast<double>(survey.values()) &&
                                   survey.isWhole() && survey.distinct(survey.sample.size()) >= survey.sample.size());
}

/// Whether a number is a date such as 20240131, or a month such as 202401.
bool isCompactDate(double value) {
    const int number = static_cast<int>(value < 1e6 ? 100 * value + 1 : value), year = number / 10'000;
    return value == std::floor(value) && year >= 1900 && year <= 2100 &&
           QDate::isValid(year, number / 100 % 100, number % 100);
}

bool isTime(const ColumnSurvey& survey, NameHint hint) {
    const bool many = survey.values() >= enoughRows;
    if (hint == NameHint::Amount) return false;
    if (hint == NameHint::Year && liesWithin(survey, 1500, 2200)) return true;
    if (hint == NameHint::Calendar) return survey.isWhole() && liesWithin(survey, 0, 366);
    if (many && liesWithin(survey, 190'001, 21'001'231) && std::ranges::all_of(survey.sample, isCompactDate))
        return true;
    if (hint != NameHint::Time) return many && couldBeUnixTime(survey);
    // A clock runs up from about 0, unlike durations that the table is sorted by. A spreadsheet counts days from 1900.
    const bool clock = many && std::ranges::is_sorted(survey.sample) && survey.low <= 0.05 * survey.high;
    return clock || couldBeUnixTime(survey) || liesWithin(survey, 25'000, 55'000);
}

bool isIdentifier(const ColumnSurvey& survey, NameHint hint) {
    return survey.isWhole() && (hint == NameHint::Identifier ||
                                (hint == NameHint::MaybeIdentifier && survey.low >= 0 && survey.high >= 100));
}

/// Whether the values could be class codes: whole numbers with few distinct values.
bool hasFewWholeValues(const ColumnSurvey& survey) {
    constexpr std::size_t most = 200;
    const std::size_t distinct = survey.distinct(most + 1);
    return survey.isWhole() && distinct <= most && 2 * distinct <= survey.values();
}

/// Whether a column is named and placed like the strengths that our exports add after the clusters or their names.
bool isExportedStrength(const std::vector<Column>& columns, std::size_t index) {
    static const QRegularExpression strength(R"(^(probability|strength|core)(_\d+)?$)"),
        cluster(R"(^cluster(_name)?(_\d+)?$)");
    const auto matches = [&](const QRegularExpression& pattern, std::size_t column) {
        return pattern.match(QString::fromStdString(columns[column].name)).hasMatch();
    };
    return index > 0 && matches(strength, index) && matches(cluster, index - 1);
}

ColumnRole roleOfNumbers(const Column& column, const ColumnSurvey& survey, bool besideX) {
    const NameHint hint = hintOf(column.name);
    if (hint == NameHint::Cluster && survey.isWhole()) return {Role::Label, "an earlier clustering"};
    if (column.kind == ColumnKind::RowNumber) return {Role::Identifier, "row numbers"};
    if (column.kind == ColumnKind::Date) return {Role::Date, "dates"};
    if (column.kind == ColumnKind::Text) return {Role::Identifier, "codes with leading zeros"};
    const bool coordinate = besideX && (column.name == "y" || column.name == "Y");
    if (hint == NameHint::Class && !coordinate && hasFewWholeValues(survey)) return {Role::Label, "named as a class"};
    if (isIdentifier(survey, hint)) return {Role::Identifier, "named as an identifier"};
    if (hint == NameHint::Latitude || hint == NameHint::Longitude) return {Role::Measure, "numbers"};
    if (isTime(survey, hint)) return {Role::Date, "times"};
    if (countsRows(survey)) return {Role::Identifier, "row numbers"};
    if (survey.isConstant()) return {Role::Ignored, "constant"};
    return {Role::Measure, "numbers"};
}

ColumnRole roleOfText(const Column& column, const ColumnSurvey& survey) {
    constexpr std::size_t mostLevels = 256;
    const NameHint hint = hintOf(column.name);
    const std::size_t distinct = survey.textCounts.size();
    if (column.kind == ColumnKind::Date) return {Role::Date, "dates"};
    if (distinct == 1 && survey.gaps == 0 && survey.rows > 1) return {Role::Ignored, "constant"};
    if (hint == NameHint::Class || hint == NameHint::Cluster) return {Role::Label, "named as a class"};
    if (survey.booleans == survey.values()) return {Role::Category, "true or false"};
    if (hint == NameHint::Identifier) return {Role::Identifier, "named as an identifier"};
    if (survey.numbers > 0) return {Role::Ignored, "more words than numbers"};
    if (distinct == survey.values() && distinct > 1) return {Role::Identifier, "different in every row"};
    if (distinct > mostLevels) return {Role::Ignored, "free text"};
    return {Role::Category, std::to_string(distinct) + (distinct == 1 ? " value" : " different values")};
}

/// Makes two-valued columns categories. Such a flag would split the rows in two by itself, and is often the very answer
/// that is sought. Flags stay measures where they make up most of the columns.
void setFlagsApart(std::vector<ColumnRole>& roles, std::span<const ColumnSurvey> surveys,
                   const std::vector<bool>& shared) {
    std::vector<std::size_t> flags;
    std::size_t others = 0;
    for (std::size_t column = 0; column < roles.size(); ++column) {
        if (roles[column].role != Role::Measure) continue;
        const ColumnSurvey& survey = surveys[column];
        const bool flag = !shared[column] && survey.values() >= enoughRows && liesWithin(survey, -1, 2) &&
                          survey.isWhole() && survey.distinct(3) == 2;
        flag ? flags.push_back(column) : void(++others);
    }
    if (others < 2 || flags.size() > others) return;
    for (const std::size_t column : flags) roles[column] = {Role::Category, "two values"};
}

/// Whether columns with placeholder names cannot share a unit, because all values of one lie ten times above all of
/// another. Only groups of 4 to 40 are tested: pixels, spectra and embeddings have more, and coordinates fewer.
bool rangesDisagree(const Table& raw, std::span<const Coding> columns, std::span<const std::size_t> members) {
    constexpr std::size_t fewest = 4, most = 40;
    if (raw.isArray || members.size() < fewest || members.size() > most ||
        !isPlaceholder(raw.columns[columns[members.front()].column].name))
        return false;
    double highestLow = 0, leastSize = INFINITY;
    for (const std::size_t index : members) {
        const Coding& column = columns[index];
        if (!(column.low < column.high)) continue;
        highestLow = std::max(highestLow, column.low);
        leastSize = std::min(leastSize, std::max(-column.low, column.high));
    }
    return highestLow > 10 * leastSize;
}

} // namespace

std::vector<std::size_t> unitsOf(const Table& raw, std::span<const Coding> columns) {
    std::unordered_map<std::string, std::vector<std::size_t>> stems;
    for (std::size_t index = 0; index < columns.size(); ++index)
        stems[stemOf(raw.columns[columns[index].column].name)].push_back(index);
    std::vector<std::size_t> units(columns.size());
    for (const auto& [stem, members] : stems) {
        const bool apart = rangesDisagree(raw, columns, members);
        for (const std::size_t index : members) units[index] = apart ? index : members.front();
    }
    return units;
}

std::vector<ColumnRole> guessRoles(const Table& raw, std::span<const ColumnSurvey> surveys, Pacer& pacer) {
    constexpr std::size_t leastSharing = 3;
    std::vector<Coding> ranges;
    ranges.reserve(surveys.size());
    for (std::size_t column = 0; column < surveys.size(); ++column)
        ranges.push_back({.column = column, .low = surveys[column].low, .high = surveys[column].high});
    const std::vector<std::size_t> units = unitsOf(raw, ranges);
    std::vector<std::size_t> sizes(units.size());
    for (const std::size_t unit : units) ++sizes[unit];
    const bool hasX =
        std::ranges::any_of(raw.columns, [](const Column& column) { return column.name == "x" || column.name == "X"; });

    std::vector<ColumnRole> roles;
    std::vector<bool> shared;
    for (std::size_t index = 0; index < units.size(); ++index) {
        if (index % 256 == 0) pacer.poll();
        const Column& column = raw.columns[index];
        const ColumnSurvey& survey = surveys[index];
        // Columns that share a unit stay measures even if constant, like an always black pixel. The exception is a row
        // counter in the first column of a file with no header.
        const bool counts =
            index == 0 && !raw.isArray && column.name.empty() && survey.isNumeric() && countsRows(survey);
        const bool sharing =
            sizes[units[index]] >= (column.name.empty() ? std::min<std::size_t>(2, units.size()) : leastSharing);
        const NameHint hint = hintOf(column.name);
        shared.push_back(sharing && survey.isNumeric() && column.kind == ColumnKind::Number && !counts &&
                         hint != NameHint::Cluster && !isIdentifier(survey, hint));
        if (2 * survey.gaps > survey.rows)
            roles.push_back({Role::Ignored, survey.values() == 0 ? "empty" : "mostly empty"});
        else if (isExportedStrength(raw.columns, index) && liesWithin(survey, 0, 1))
            roles.emplace_back() = {Role::Ignored, "from an earlier clustering"};
        else if (shared.back())
            roles.emplace_back().reason = "shares a unit";
        else
            roles.push_back(survey.isNumeric() ? roleOfNumbers(column, survey, hasX) : roleOfText(column, survey));
    }
    setFlagsApart(roles, surveys, shared);
    return roles;
}

} // namespace lloyd
