#include "app/tables/prepare/weighting.h"

#include "app/tables/column_choice.h"
#include "app/tables/features.h"
#include "app/tables/prepare/roles.h"
#include "app/tables/standardize.h"
#include "app/tables/table_error.h"

#include <algorithm>
#include <map>

namespace lloyd {
namespace {

using Form = Coding::Form;
using Unit = Preparation::Unit;

/// The indices of codings that are scaled by one common factor.
using Group = std::vector<std::size_t>;

/// Groups the numbers that share a unit, and a latitude with its longitude. Each other coding is a group by itself.
std::vector<Group> groupsOf(const Table& table, const std::vector<Coding>& codings, bool byUnit) {
    std::vector<std::size_t> numbers;
    std::vector<Coding> columns;
    std::vector<Group> groups;
    Group place;
    for (std::size_t index = 0; index < codings.size(); ++index) {
        if (codings[index].isPlace()) {
            place.push_back(index);
        } else if (byUnit && codings[index].form == Form::Number && codings[index].logScale == 0) {
            numbers.push_back(index);
            columns.push_back(codings[index]);
        } else {
            groups.push_back({index});
        }
    }
    if (!place.empty()) groups.push_back(place);
    std::map<std::size_t, Group> sharing;
    for (std::size_t j = 0; const std::size_t unit : unitsOf(table, columns)) sharing[unit].push_back(numbers[j++]);
    for (const auto& [unit, group] : sharing) {
        // Two names with one stem may be chance, such as NO2 and NO3, unless they are all there is.
        if (group.size() > 2 || group.size() == codings.size())
            groups.push_back(group);
        else
            for (const std::size_t index : group) groups.push_back({index});
    }
    return groups;
}

double skewnessOf(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double deviation = deviationOf(values);
    double mean = 0, cubes = 0;
    for (const double value : values) mean += value / count;
    for (const double value : values) cubes += std::pow((value - mean) / deviation, 3);
    return cubes / count;
}

/// Returns the 1st percentile of the nonzero magnitudes, above which the symmetric logarithm is an ordinary one.
double logScaleOf(const ColumnSurvey& survey) {
    ColumnSurvey sizes;
    for (const double value : survey.sample)
        if (value != 0) sizes.sample.push_back(std::abs(value));
    return sizes.sample.empty() ? 1 : sizes.quantile(0.01);
}

/// Whether a few large values would dominate the clusters and a logarithm would fix that. It would not where those
/// values form a distant group of their own.
bool hasLongTail(const ColumnSurvey& survey) {
    constexpr double leastSkewness = 2;
    constexpr std::size_t fewestDistinct = 21;
    if (survey.low < 0 || survey.distinct(fewestDistinct) < fewestDistinct) return false;
    const double skewness = skewnessOf(survey.sample), scale = logScaleOf(survey);
    if (!(skewness > leastSkewness)) return false;
    std::vector<double> logs = survey.sample;
    for (double& value : logs) value = symmetricLog(value, scale);
    return std::abs(skewnessOf(logs)) < skewness / 2;
}

/// Whether one group's deviation is ten times another's, so that it counts a hundred times as much in a distance.
bool scalesDiffer(const std::vector<Group>& groups, std::span<const ColumnSurvey> surveys) {
    constexpr double wideRatio = 10;
    double least = INFINITY, greatest = 0;
    for (const Group& group : groups) {
        double length = 0;
        for (const std::size_t index : group)
            if (!surveys[index].isConstant()) length = std::hypot(length, deviationOf(surveys[index].sample));
        if (length == 0) continue;
        least = std::min(least, length / std::sqrt(group.size()));
        greatest = std::max(greatest, length / std::sqrt(group.size()));
    }
    return greatest >= wideRatio * least;
}

/// Returns the divisor that converts a place's feature to metres. It is 1 on a globe, where features are metres.
double unitsPerMetre(const Preparation& preparation, const Coding& coding) {
    if (!coding.isPlace() || !preparation.origin || preparation.origin->globe) return 1;
    const double shrinking =
        coding.form == Form::Longitude ? std::cos(preparation.origin->latitude * radiansPerDegree) : 1;
    return 1 / (earthRadius * radiansPerDegree * shrinking);
}

bool hasOwnUnit(const Coding& coding) {
    return coding.form == Form::Number || coding.isPlace();
}

} // namespace

void chooseTransforms(const Table& raw, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                      Preparation& preparation) {
    std::vector<Coding>& codings = preparation.codings;
    const bool automatic = options.treatment == Treatment::Automatic;
    const std::vector<Group> groups = groupsOf(raw, codings, true);
    if (options.logs) {
        const std::vector<std::string> names = raw.names();
        for (const std::size_t column : findColumns(names, *options.logs)) {
            const auto coding = std::ranges::find(codings, column, &Coding::column);
            if (coding == codings.end() || coding->form != Form::Number)
                throw TableError("--log names " + describeColumn(names, column) +
                                 ", which is not clustered as a number");
            coding->logScale = logScaleOf(surveys[coding - codings.begin()]);
        }
    } else if (automatic && options.standardize != false && groups.size() > 1) {
        for (const Group& group : groups)
            if (Coding& coding = codings[group.front()];
                group.size() == 1 && coding.form == Form::Number && hasLongTail(surveys[group.front()]))
                coding.logScale = logScaleOf(surveys[group.front()]);
    }
    const auto isLog = [](const Coding& coding) { return coding.logScale > 0; };
    const auto isOther = [&](const Coding& coding) { return coding.form != Form::Number || isLog(coding); };
    const bool unlike = groups.size() > 1 ? std::ranges::any_of(codings, isOther) || scalesDiffer(groups, surveys)
                                          : std::ranges::any_of(codings, isLog) && !std::ranges::all_of(codings, isLog);
    if (options.standardize.value_or(automatic && unlike))
        preparation.unit = Unit::ZScores;
    else if (preparation.origin && codings.size() == 2)
        preparation.unit = Unit::Metres;
}

Scaling scalingFor(const Table& table, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                   Pacer& pacer) {
    const Preparation& preparation = table.preparation;
    const std::vector<Coding>& codings = preparation.codings;
    const bool zScores = preparation.unit == Unit::ZScores;
    const bool weighted =
        options.treatment == Treatment::Automatic && codings.size() > 1 && !std::ranges::all_of(codings, hasOwnUnit);
    if (!zScores && !weighted && !preparation.origin) return {};

    // The spread of each coding is the root of its features' summed variances: a category's levels count together.
    const Scaling measured = measureSpread(table.source, pacer);
    const FeatureMap& features = table.features;
    std::vector<double> spreads(codings.size());
    for (std::size_t j = 0; j < features.size(); ++j)
        if (const std::size_t index = features[j].coding; !surveys[index].isConstant())
            spreads[index] =
                std::hypot(spreads[index], measured.deviation[j] / unitsPerMetre(preparation, codings[index]));
    const auto typicalOf = [&](const Group& group) {
        double length = 0;
        for (const std::size_t index : group) length = std::hypot(length, spreads[index]);
        return length > 0 ? length / std::sqrt(group.size()) : 1;
    };

    std::vector<double> divisors(codings.size(), 1);
    if (zScores) {
        for (const Group& group : groupsOf(table, codings, !options.standardize)) {
            const double typical = typicalOf(group);
            for (const std::size_t index : group) divisors[index] = typical;
        }
    } else if (weighted) {
        // Numbers keep their unit, and a category or a date counts as much as a typical one of them.
        Group numbers;
        for (std::size_t index = 0; index < codings.size(); ++index)
            if (hasOwnUnit(codings[index])) numbers.push_back(index);
        const double typical = typicalOf(numbers);
        for (std::size_t index = 0; index < codings.size(); ++index)
            if (!hasOwnUnit(codings[index])) divisors[index] = typicalOf({index}) / typical;
    }
    Scaling scaling{measured.mean, {}};
    for (std::size_t j = 0; j < features.size(); ++j) {
        const Coding& coding = codings[features[j].coding];
        scaling.deviation.push_back(divisors[features[j].coding] * unitsPerMetre(preparation, coding));
        if (!zScores && coding.form == Form::Number) scaling.mean[j] = 0;
    }
    return scaling;
}

} // namespace lloyd
