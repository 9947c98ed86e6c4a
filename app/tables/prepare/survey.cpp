#include "app/tables/prepare/survey.h"

#include "app/tables/currency.h"
#include "app/tables/prepare/cell_values.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"
#include "compute/core/random.h"
#include "compute/data/cell_ranges.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace lloyd {
namespace {

constexpr std::size_t columnsPerPoll = 64;

/// The marks that instruments and statistics packages write for "no value": runs of nines, the ends of integer types,
/// and the huge numbers of netCDF and of GIS software.
bool isUsualMark(double value) {
    static constexpr std::array marks{99.9,        99.99,   999.0,   999.9,   999.25,       999.99,       9999.0,
                                      9999.9,      9999.99, 99999.0, 99999.9, 999999.0,     9999999.0,    99999999.0,
                                      999999999.0, 32767.0, 32768.0, 65535.0, 2147483647.0, 2147483648.0, 4294967295.0};
    static constexpr std::array huge{1e20, 1e30, 1e31, 1e35, 1e36, 9.96921e36, 1e37, 1e38, 3.402823e38, 1.797693e308};
    const double size = std::abs(value);
    if (size < 99) return false;
    // A mark that has been through float32, or has been printed short, is a little off.
    const auto isMark = [&](double mark) { return size == mark || size == static_cast<float>(mark); };
    const auto isNear = [&](double mark) { return std::abs(size / mark - 1) < 1e-3; };
    return value == -99 || (size < 1e19 ? std::ranges::any_of(marks, isMark) : std::ranges::any_of(huge, isNear));
}

/// Gathers a column's range, and apart from it the values that may turn out to be fill values.
struct Extent {
    ColumnSurvey& survey;
    std::map<double, std::size_t> marks = {};

    void add(double value, bool findsFillValues) {
        if (findsFillValues && isUsualMark(value)) {
            ++marks[value];
            return;
        }
        survey.low = std::min(survey.low, value);
        survey.high = std::max(survey.high, value);
    }

    void settleMarks() {
        const double low = survey.low, high = survey.high;
        for (const auto& [value, count] : marks) {
            if (low <= high ? isFillValue(value, low, high) : value < 0) {
                survey.fillValues.push_back(value);
                survey.gaps += count;
            } else {
                add(value, false);
            }
        }
        std::erase_if(survey.sample, [&](double value) { return std::ranges::count(survey.fillValues, value) > 0; });
    }
};

/// Takes a stratified sample, with one row from each of many equal stretches. The position within a stretch is random,
/// or a table whose groups alternate could show only one of them.
void takeSample(const RowSource& values, std::span<ColumnSurvey> surveys, Pacer& pacer) {
    const std::size_t rows = std::min(values.rows, std::clamp<std::size_t>(200'000 / values.columns, 128, 10'000));
    const Random random(0);
    std::vector<double> row(values.columns);
    for (std::size_t i = 0; i < rows; ++i, pacer.poll()) {
        const std::size_t begin = i * values.rows / rows, end = (i + 1) * values.rows / rows;
        values.read(begin + random.bits(i) % (end - begin), 1, row.data());
        for (std::size_t j = 0; j < row.size(); ++j)
            if (std::isfinite(row[j])) surveys[j].sample.push_back(row[j]);
    }
}

/// Adds `count` rows from `first` on to the extents. It passes over the values within their ranges: a mark among those
/// is no fill value, so the result does not depend on how wide the ranges are already.
void widenExtents(const RowSource& values, std::size_t first, std::size_t count, std::span<Extent> extents,
                  bool findsFillValues, Pacer& pacer) {
    const std::size_t columns = values.columns;
    std::vector<double> lows, highs;
    for (const Extent& extent : extents) {
        lows.push_back(extent.survey.low);
        highs.push_back(extent.survey.high);
    }
    std::mutex mutex;
    parallelFor(count, divideUp(std::size_t{16'384}, columns), pacer, [&](std::size_t begin, std::size_t end) {
        Buffer<double> part((end - begin) * columns);
        values.read(first + begin, end - begin, part.data());
        const std::vector<std::size_t> outside = cellsOutside(part, lows, highs);
        if (outside.empty()) return;
        const std::scoped_lock lock(mutex);
        for (const std::size_t cell : outside)
            if (std::isfinite(part[cell]))
                extents[cell % columns].add(part[cell], findsFillValues);
            else
                ++extents[cell % columns].survey.gaps;
    });
}

ColumnSurvey surveyCells(std::span<const std::string> cells, const Column& column, bool findsFillValues, Pacer& pacer) {
    ColumnSurvey survey{cells.size()};
    std::vector<double> numbers;
    std::unordered_map<std::string_view, std::size_t> counts;
    for (const std::string& cell : cells) {
        numbers.push_back(amountIn(cell, column.decimal, column.currency));
        survey.numbers += !std::isnan(numbers.back());
        survey.booleans += !std::isnan(booleanIn(cell));
        ++(isMissingLevel(cell) ? survey.gaps : counts[cell]);
    }
    if (survey.numbers > 0 && 2 * survey.numbers >= survey.values())
        return surveyNumbers(rowsOf({std::span<const double>(numbers), 1}), findsFillValues, pacer).front();
    if (column.kind == ColumnKind::Date) {
        std::ranges::transform(cells, numbers.begin(), [](const std::string& cell) {
            const double seconds = secondsIn(cell, true);
            return std::isnan(seconds) ? secondsIn(cell, false) : seconds;
        });
        survey.textCounts =
            surveyNumbers(rowsOf({std::span<const double>(numbers), 1}), false, pacer).front().histogram();
        return survey;
    }
    for (const auto& [text, count] : counts) survey.textCounts.push_back(count);
    std::ranges::sort(survey.textCounts, std::greater());
    return survey;
}

} // namespace

bool isFillValue(double value, double low, double high) {
    if (!isUsualMark(value)) return false;
    const double range = high - low;
    // A value such as 999 may be real, unless it is far beyond any tail that the other values could have.
    if (value > 0)
        return value - high > 5 * std::max(range, std::abs(high)) || (value > 30'000 && value - high > 2 * range);
    return low - value > range || value < 5 * low;
}

std::vector<ColumnSurvey> surveyNumbers(const RowSource& values, bool findsFillValues, Pacer& pacer) {
    const std::size_t columns = values.columns;
    std::vector<ColumnSurvey> surveys(columns, {values.rows});
    if (columns == 0) return surveys;
    takeSample(values, surveys, pacer);

    std::vector<Extent> extents;
    for (ColumnSurvey& survey : surveys) {
        if (extents.size() % columnsPerPoll == 0) pacer.poll();
        Extent& extent = extents.emplace_back(Extent{survey});
        for (const double value : survey.sample)
            if (value < survey.low || value > survey.high) extent.add(value, findsFillValues);
        extent.marks.clear();
    }
    // Each stretch of rows is longer than all before it, and so few of its values lie outside the range so far.
    for (std::size_t first = 0, end = 0; first < values.rows; first = end) {
        end = std::min(values.rows, std::max<std::size_t>(8 * first, divideUp(std::size_t{1} << 20, columns)));
        widenExtents(values, first, end - first, extents, findsFillValues, pacer);
    }
    for (Extent& extent : extents) {
        extent.settleMarks();
        if (ColumnSurvey& survey = extent.survey; survey.isNumeric() && survey.sample.empty())
            survey.sample = {survey.low, survey.high};
    }
    return surveys;
}

std::vector<ColumnSurvey> surveyColumns(const Table& raw, bool findsFillValues, Pacer& pacer) {
    std::vector<ColumnSurvey> surveys(raw.columns.size());
    std::vector<ColumnSurvey> parsed = surveyNumbers(raw.source, findsFillValues, pacer);
    for (std::size_t j = 0; j < parsed.size(); ++j) surveys[raw.used[j]] = std::move(parsed[j]);
    std::vector<std::size_t> others;
    for (std::size_t column = 0; column < surveys.size(); ++column)
        if (surveys[column].rows == 0) others.push_back(column);
    if (others.empty()) return surveys;

    std::vector<std::vector<std::string>> cells(others.size());
    const std::size_t rows = std::clamp<std::size_t>(200'000 / raw.columns.size(), 8, 1000);
    raw.cells->visit(0, std::min(rows, raw.rowMap.inputRows()), [&](std::size_t, const TableRow& row) {
        for (std::size_t j = 0; j < others.size(); ++j) cells[j].push_back(row.cells[others[j]]);
        pacer.poll();
    });
    for (std::size_t j = 0; j < others.size(); ++j) {
        if (j % columnsPerPoll == 0) pacer.poll();
        surveys[others[j]] = surveyCells(cells[j], raw.columns[others[j]], findsFillValues, pacer);
    }
    return surveys;
}

bool ColumnSurvey::isConstant() const {
    const double size = std::max(std::abs(low), std::abs(high)), range = high - low;
    // Arithmetic in float32 leaves more noise, but about a round number: the shares of a whole add up to 1 or 100.
    const bool nearlyRound = size < 1e4 && range <= 1e-6 * size && std::abs(size - std::round(size)) <= range;
    return range == 0 || nearlyRound || (range <= 1e-14 * size && !isWhole());
}

bool ColumnSurvey::isWhole() const {
    const auto whole = [](double value) { return value == std::floor(value); };
    return whole(low) && whole(high) && std::ranges::all_of(sample, whole);
}

std::size_t ColumnSurvey::distinct(std::size_t most) const {
    std::unordered_set<double> seen{low, high};
    for (auto value = sample.begin(); value != sample.end() && seen.size() < most; ++value) seen.insert(*value);
    return seen.size();
}

double ColumnSurvey::quantile(double share) const {
    if (sample.empty()) return 0;
    std::vector<double> sorted = sample;
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = sorted.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(sorted, below);
    const double fraction = place - std::floor(place);
    return fraction > 0 ? std::lerp(*below, *std::min_element(below + 1, sorted.end()), fraction) : *below;
}

std::vector<std::size_t> ColumnSurvey::histogram() const {
    constexpr std::size_t bars = 24;
    if (!isNumeric())
        return {textCounts.begin(), textCounts.begin() + std::min<std::ptrdiff_t>(bars, std::ssize(textCounts))};
    if (isConstant()) return {sample.size()};
    // A few whole numbers get a bar each.
    const std::size_t count = high - low < bars && isWhole() ? static_cast<std::size_t>(high - low) + 1 : bars;
    std::vector<std::size_t> heights(count);
    for (const double value : sample) {
        const double share = (value / 2 - low / 2) / (high / 2 - low / 2); // Halving prevents overflow.
        ++heights[share > 0 ? std::min(count - 1, static_cast<std::size_t>(share * static_cast<double>(count))) : 0];
    }
    return heights;
}

} // namespace lloyd
