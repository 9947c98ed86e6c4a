#include "compute/analysis/profile.h"

#include "compute/core/buffer.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/core/text.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace lloyd {
namespace {

constexpr double usualBins = 24;

/// Picks one row at random from each of some thousands of equal stretches of the rows that have a group.
std::vector<std::size_t> sampleRows(std::span<const std::int32_t> groupOfRow) {
    const auto included = static_cast<std::size_t>(std::ranges::count_if(groupOfRow, [](int g) { return g >= 0; }));
    const std::size_t stretch = included / 4096 + 1;
    const Random random(0);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0, seen = 0, next = random.bits(0) % stretch; row < groupOfRow.size(); ++row) {
        if (groupOfRow[row] < 0 || seen++ != next) continue;
        rows.push_back(row);
        next = rows.size() * stretch + random.bits(rows.size()) % stretch;
    }
    return rows;
}

std::vector<double> evenEdges(double low, double high, bool whole) {
    const double least = high / usualBins - low / usualBins, power = std::pow(10, std::floor(std::log10(least)));
    double step = 10 * power;
    for (const double multiple : {5.0, 4.0, 2.0, 1.0})
        if (1.3 * multiple * power >= least) step = multiple * power;
    if (whole) step = std::max(std::round(step), 1.0);
    const double first = std::floor(low / step);
    if (!(std::abs(first) < 1e15)) return {low, low / 2 + high / 2, high}; // Round values cannot be told apart.
    std::vector<double> edges{first * step};
    while (edges.back() <= high) edges.push_back((first + static_cast<double>(edges.size())) * step);
    return edges;
}

/// `positive` is the least value above 0.
std::vector<double> logarithmicEdges(double low, double positive, double high, bool whole) {
    const double step = (std::log10(high) - std::log10(positive)) / usualBins;
    std::vector<double> edges;
    if (low < positive) edges.push_back(0);
    for (int index = 0; index <= usualBins; ++index) {
        const double exact = std::pow(10, std::log10(positive) + index * step);
        const double unit = std::max(std::pow(10, std::floor(std::log10(exact)) - 1), whole ? 1.0 : 0.0);
        if (const double edge = std::round(exact / unit) * unit; edges.empty() || edge > edges.back())
            edges.push_back(edge);
    }
    return edges;
}

/// Spans the bins over nearly all of the sample, so that a few outliers do not squeeze the rest into one.
void chooseBins(ColumnProfile& profile, std::span<const double> values, std::span<const std::size_t> rows) {
    std::vector<double> sample;
    for (const std::size_t row : rows)
        if (!std::isnan(values[row])) sample.push_back(values[row]);
    if (sample.empty()) sample = {0};
    std::ranges::sort(sample);
    const std::size_t tail = sample.size() / 200;
    double low = sample[tail], high = sample[sample.size() - 1 - tail];
    if (low == high) std::tie(low, high) = std::pair(sample.front(), sample.back());
    const bool whole = std::ranges::all_of(sample, [](double value) { return value == std::floor(value); });
    const double median = sample[sample.size() / 2];
    const double positive = high > 0 ? std::max(low, *std::ranges::upper_bound(sample, 0.0)) : 0;
    profile.logarithmic = low >= 0 && median > 0 && high > 8 * median && high > 30 * positive;
    if (low == high) // The bins on both sides take any rare values that the sample missed.
        profile.edges = {low, low, std::nextafter(low, INFINITY), low};
    else
        profile.edges =
            profile.logarithmic ? logarithmicEdges(low, positive, high, whole) : evenEdges(low, high, whole);
    profile.bins = profile.edges.size() - 1;
}

/// Summarizes one column in two passes. The first makes the sums and the histograms. The second adds up the squared
/// deviations, and keeps the values of the bins that hold the medians, so that nothing has to be sorted.
class ColumnTally {
public:
    ColumnTally(const ProfiledColumn& column, std::span<const std::int32_t> groupOfRow, std::size_t groups,
                std::span<const std::size_t> sample)
        : m_column(column), m_groupOfRow(groupOfRow), m_tallies(groups + 1) {
        m_profile.bins = column.levels;
        if (column.levels == 0) {
            chooseBins(m_profile, column.values, sample);
            m_binOfRow = Buffer<std::uint8_t>(groupOfRow.size());
        }
        m_profile.groups.resize(groups + 1);
        m_profile.counts.resize((groups + 1) * m_profile.bins);
    }

    void count(std::size_t begin, std::size_t end) {
        forValues(begin, end, [&](std::size_t row, std::size_t group, double value) {
            if (m_column.levels > 0) {
                ++m_profile.counts[group * m_profile.bins + static_cast<std::size_t>(value)];
                return;
            }
            m_binOfRow[row] = binOf(value);
            ++m_profile.counts[group * m_profile.bins + m_binOfRow[row]];
            m_tallies[group].add(value, value, value);
        });
    }

    void locateMedians() {
        const std::size_t whole = m_tallies.size() - 1, bins = m_profile.bins;
        for (std::size_t group = 0; group <= whole; ++group) {
            std::size_t& count = m_profile.groups[group].count;
            Tally& tally = m_tallies[group];
            for (std::size_t bin = 0; bin < bins; ++bin) {
                count += m_profile.counts[group * bins + bin];
                if (group < whole) m_profile.counts[whole * bins + bin] += m_profile.counts[group * bins + bin];
            }
            if (count == 0 || m_column.levels > 0) continue;
            if (group < whole) m_tallies[whole].add(tally.sum, tally.min, tally.max);
            tally.mean = std::clamp<long double>(tally.sum / static_cast<long double>(count), tally.min, tally.max);
            const std::span<const std::uint32_t> histogram = m_profile.histogram(group);
            while (tally.below + histogram[tally.firstBin] <= (count - 1) / 2)
                tally.below += histogram[tally.firstBin++];
            tally.lastBin = tally.firstBin;
            for (std::size_t upTo = tally.below + histogram[tally.firstBin]; upTo <= count / 2;)
                upTo += histogram[++tally.lastBin];
        }
    }

    void collect(std::size_t begin, std::size_t end) {
        if (m_column.levels > 0) return;
        forValues(begin, end, [&](std::size_t row, std::size_t group, double value) {
            Tally& own = m_tallies[group];
            own.squares += (value - own.mean) * (value - own.mean);
            for (Tally* tally : {&own, &m_tallies.back()})
                if (m_binOfRow[row] >= tally->firstBin && m_binOfRow[row] <= tally->lastBin)
                    tally->middle.push_back(value);
        });
    }

    ColumnProfile finish() {
        Tally& whole = m_tallies.back();
        for (std::size_t group = 0; group < m_tallies.size() && m_column.levels == 0; ++group) {
            ColumnSummary& summary = m_profile.groups[group];
            Tally& tally = m_tallies[group];
            if (summary.count == 0) continue;
            const auto count = static_cast<long double>(summary.count);
            if (&tally != &whole)
                whole.squares += tally.squares + count * (tally.mean - whole.mean) * (tally.mean - whole.mean);
            const auto upper = tally.middle.begin() + static_cast<std::ptrdiff_t>(summary.count / 2 - tally.below);
            std::ranges::nth_element(tally.middle, upper);
            const double lower = summary.count % 2 == 1 ? *upper : *std::max_element(tally.middle.begin(), upper);
            summary = {summary.count,
                       static_cast<double>(tally.mean),
                       static_cast<double>(std::sqrt(tally.squares / count)),
                       tally.min,
                       tally.max,
                       std::midpoint(lower, *upper),
                       static_cast<double>(tally.sum)};
        }
        return std::move(m_profile);
    }

private:
    /// Long doubles keep the squares of 1e300 and 1e-300, and the digits of timestamps.
    struct Tally {
        long double sum = 0, mean = 0, squares = 0;
        double min = INFINITY, max = -INFINITY;
        std::size_t firstBin = 0, lastBin = 0; ///< The bins that hold the one or two middle values.
        std::size_t below = 0;                 ///< The number of values in earlier bins.
        std::vector<double> middle;

        void add(long double total, double least, double greatest) {
            sum += total;
            min = std::min(min, least);
            max = std::max(max, greatest);
        }
    };

    template <typename Visit>
    void forValues(std::size_t begin, std::size_t end, Visit visit) const {
        for (std::size_t row = begin; row < end; ++row)
            if (m_groupOfRow[row] >= 0 && !std::isnan(m_column.values[row]))
                visit(row, static_cast<std::size_t>(m_groupOfRow[row]), m_column.values[row]);
    }

    /// A binary search with no branch to mispredict.
    std::uint8_t binOf(double value) const {
        std::size_t bin = 0;
        for (std::size_t left = m_profile.bins; left > 1; left -= left / 2)
            bin += m_profile.edges[bin + left / 2] <= value ? left / 2 : 0;
        return static_cast<std::uint8_t>(bin);
    }

    ProfiledColumn m_column;
    std::span<const std::int32_t> m_groupOfRow;
    std::vector<Tally> m_tallies;
    Buffer<std::uint8_t> m_binOfRow;
    ColumnProfile m_profile;
};

} // namespace

std::vector<double> ColumnProfile::shares(std::size_t group) const {
    std::vector<double> all(bins);
    for (std::size_t bin = 0; bin < bins && groups[group].count > 0; ++bin)
        all[bin] = histogram(group)[bin] / static_cast<double>(groups[group].count);
    return all;
}

std::vector<double> ColumnProfile::sharesOfRest(std::size_t group) const {
    const std::size_t count = whole().count - groups[group].count;
    std::vector<double> all(bins);
    for (std::size_t bin = 0; bin < bins && count > 0; ++bin)
        all[bin] = (histogram(groups.size() - 1)[bin] - histogram(group)[bin]) / static_cast<double>(count);
    return all;
}

std::vector<ColumnProfile> profilesOf(std::span<const ProfiledColumn> columns, std::span<const std::int32_t> groupOfRow,
                                      std::size_t groups, Pacer& pacer) {
    double bytes = 0;
    for (const ProfiledColumn& column : columns)
        bytes +=
            sizeof(ColumnSummary) + sizeof(std::uint32_t) * std::max(static_cast<double>(column.levels), usualBins);
    requireHostMemory(bytes * static_cast<double>(groups),
                      "a profile of " + counted(groups, "cluster") + " in " + counted(columns.size(), "column"));
    const std::vector<std::size_t> sample = sampleRows(groupOfRow);
    std::vector<ColumnProfile> profiles(columns.size());
    // Each thread takes a column, and goes through its rows in order, a stretch between two polls.
    constexpr std::size_t stretch = 1 << 19;
    const auto atOnce = static_cast<std::size_t>(threadCount());
    for (std::size_t first = 0; first < columns.size(); first += atOnce) {
        std::vector<std::optional<ColumnTally>> tallies(std::min(atOnce, columns.size() - first));
        const auto forEach = [&](const auto& step) {
            parallelFor(tallies.size(), 1, [&](std::size_t index, std::size_t) { step(index); });
            pacer.report(Phase::Preparation, static_cast<double>(first) / static_cast<double>(columns.size()));
        };
        const auto pass = [&](void (ColumnTally::*step)(std::size_t, std::size_t)) {
            for (std::size_t row = 0; row < groupOfRow.size(); row += stretch)
                forEach([&](std::size_t j) { (*tallies[j].*step)(row, std::min(row + stretch, groupOfRow.size())); });
        };
        forEach([&](std::size_t j) { tallies[j].emplace(columns[first + j], groupOfRow, groups, sample); });
        pass(&ColumnTally::count);
        forEach([&](std::size_t j) { tallies[j]->locateMedians(); });
        pass(&ColumnTally::collect);
        forEach([&](std::size_t j) { profiles[first + j] = tallies[j]->finish(); });
    }
    return profiles;
}

} // namespace lloyd
