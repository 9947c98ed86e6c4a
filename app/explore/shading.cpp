#include "app/explore/shading.h"

#include "app/tables/prepare/column_values.h"
#include "app/tables/table_words.h"
#include "compute/core/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace lloyd {
namespace {

constexpr std::size_t sampleSize = 65'536, rowsPerTask = 1 << 14;

Grouping emptyGroups(const Table& table, std::size_t column) {
    return {column, columnTitle(table.columns, column), {}, Labels(table.rowMap.clusteredRows(), Grouping::mostGroups)};
}

/// Returns the commonest texts among runs of rows from all over the table, but no more than `Shading::restLabel`.
std::vector<std::string> likelyCommonest(const Table& table, std::size_t column, Pacer& pacer) {
    constexpr std::size_t run = 64;
    const std::size_t rows = table.rowMap.inputRows(), step = std::max(run, rows / (sampleSize / run));
    std::map<std::string, std::size_t> counts;
    for (std::size_t first = 0; first < rows; first += step) {
        table.cells->visit(first, std::min(run, rows - first), [&](std::size_t inputRow, const TableRow& row) {
            if (table.rowMap.clusteredRow(inputRow)) ++counts[row.cells[column]];
        });
        pacer.poll();
    }
    std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
    std::vector<std::string> texts;
    for (auto& [text, count] : ranked)
        if (texts.size() < Shading::restLabel) texts.push_back(std::move(text));
    return texts;
}

/// A sample nominates the texts, and a pass over all rows counts them, so memory does not grow with their number.
Shading commonestOf(const Table& table, std::size_t column, Pacer& pacer) {
    const std::vector<std::string> texts = likelyCommonest(table, column, pacer);
    std::unordered_map<std::string, int> codes;
    for (const std::string& text : texts) codes.emplace(text, static_cast<int>(codes.size()));
    Grouping groups = emptyGroups(table, column);
    const LabelsView labels = groups.labels.view();
    parallelFor(table.rowMap.inputRows(), divideUp(rowsPerTask, table.columns.size()), pacer, Phase::Preparation,
                [&](std::size_t begin, std::size_t end) {
                    table.cells->visit(begin, end - begin, [&](std::size_t inputRow, const TableRow& cells) {
                        const auto code = codes.find(cells.cells[column]);
                        if (const auto row = table.rowMap.clusteredRow(inputRow))
                            labels.set(*row, code == codes.end() ? Shading::restLabel : code->second);
                    });
                });
    const std::span bytes(labels.bytes, groups.labels.size());
    std::vector<std::size_t> counts(Grouping::mostGroups), order(texts.size());
    for (const std::uint8_t code : bytes) ++counts[code];
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t code) { return counts[code]; });
    constexpr std::size_t mostNamed = 12;
    std::vector<std::uint8_t> ranks(Grouping::mostGroups, Shading::restLabel);
    for (const std::size_t code : std::span(order).first(std::min(order.size(), mostNamed))) {
        ranks[code] = static_cast<std::uint8_t>(groups.names.size());
        groups.names << (texts[code].empty() ? "(empty)" : oneLine(texts[code]));
    }
    for (std::uint8_t& code : bytes) code = ranks[code];
    return {std::make_shared<const Grouping>(std::move(groups)), "other"};
}

/// What the clustered rows hold in a column of numbers.
struct Spread {
    std::vector<double> sample; ///< Ascending, from the least value to the greatest. Empty if all are gaps.
    bool hasGaps = false;
};

Spread spreadOf(const Table& table, const ColumnValues& column, Pacer& pacer) {
    const std::size_t rows = table.rowMap.clusteredRows(), step = (rows / sampleSize) | 1;
    Spread spread;
    double low = INFINITY, high = -INFINITY;
    for (std::size_t row = 0; row < rows; ++row) {
        if (row % (16 * rowsPerTask) == 0) pacer.poll();
        const double value = column.values[table.rowMap.inputRow(row)];
        spread.hasGaps |= std::isnan(value);
        if (std::isnan(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
        if (row % step == 0) spread.sample.push_back(value);
    }
    if (low <= high) spread.sample.insert(spread.sample.end(), {low, high});
    std::ranges::sort(spread.sample);
    return spread;
}

double quantileOf(const std::vector<double>& sorted, double share) {
    return sorted[std::lround(share * static_cast<double>(sorted.size() - 1))];
}

std::vector<double> distinctOf(std::vector<double> sorted) {
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    return sorted;
}

std::vector<double> stopsFor(const std::vector<double>& sorted) {
    if (sorted.empty()) return {};
    Shading linear{.groups = nullptr, .stops = {sorted.front(), sorted.back()}};
    const auto placeOf = [&](double share) { return linear.positionOf(quantileOf(sorted, share)); };
    if (std::abs(placeOf(0.5) - 0.5) < 0.35 && placeOf(0.95) - placeOf(0.05) > 0.3) return linear.stops;
    // Each value counts once, or the zeros of a sparse column would take most of the ramp.
    const std::vector<double> distinct = distinctOf(sorted);
    const std::size_t steps = std::clamp<std::size_t>(distinct.size() - 1, 1, 16);
    std::vector<double> stops;
    for (std::size_t i = 0; i <= steps; ++i)
        stops.push_back(quantileOf(distinct, static_cast<double>(i) / static_cast<double>(steps)));
    return stops;
}

Shading rampOf(const Table& table, const ColumnValues& column, const Spread& spread, Pacer& pacer) {
    Shading shading{nullptr, spread.hasGaps ? "no value" : "", stopsFor(spread.sample), column.kind == ValueKind::Date};
    Grouping groups = emptyGroups(table, column.column);
    parallelFor(groups.labels.size(), rowsPerTask, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const double value = column.values[table.rowMap.inputRow(row)];
            groups.labels.view().set(row, std::isnan(value)
                                              ? Shading::restLabel
                                              : qRound(shading.positionOf(value) * (Shading::rampLevels - 1)));
        }
    });
    shading.groups = std::make_shared<const Grouping>(std::move(groups));
    return shading;
}

bool couldBeClasses(const std::vector<double>& sorted) {
    constexpr std::size_t mostClasses = 20;
    const std::vector<double> distinct = distinctOf(sorted);
    return !distinct.empty() && distinct.size() <= mostClasses &&
           std::ranges::all_of(distinct, [](double value) { return value == std::floor(value); });
}

} // namespace

double Shading::positionOf(double value) const {
    const auto above = std::upper_bound(stops.begin() + 1, stops.end() - 1, value);
    const double low = above[-1] / 2, high = *above / 2; // The difference of two halves cannot overflow.
    const double within = high > low ? std::clamp((value / 2 - low) / (high - low), 0.0, 1.0) : 0.5;
    return (static_cast<double>(above - stops.begin() - 1) + within) / static_cast<double>(stops.size() - 1);
}

ColumnColoring coloringOf(const Table& table, std::size_t column, Pacer& pacer) {
    const auto shaded = [](Shading shading) {
        return ColumnColoring{.shading = std::make_shared<const Shading>(std::move(shading))};
    };
    const std::vector<std::size_t> comparable = groupingColumns(table);
    const bool compared = std::ranges::find(comparable, column) != comparable.end();
    if (valueKindOf(table, column) == ValueKind::Category) {
        const std::shared_ptr<const Grouping> groups = groupingOf(table, column, pacer);
        if (groups && compared) return {groups};
        return shaded(groups ? Shading{groups} : commonestOf(table, column, pacer));
    }
    const ColumnValues values = readColumn(table, column, pacer);
    const Spread spread = spreadOf(table, values, pacer);
    if (compared && values.kind == ValueKind::Number && couldBeClasses(spread.sample))
        if (const auto groups = groupingOf(table, column, pacer)) return {groups};
    return shaded(rampOf(table, values, spread, pacer));
}

} // namespace lloyd
