#include "app/formats/text/sum_rows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

// Evidence is counted in bits: a match that chance gives once in a thousand tries is worth ten.

namespace lloyd {
namespace {

using Labeller = std::function<RowLabel(std::size_t)>;

constexpr double enoughBits = 10, doubtfulBits = 6;
constexpr double totalLabelBits = 12, lackingLabelBits = 4;
constexpr double mismatchBits = 3; ///< A total may have a few cells that are means or ratios.

void addTerm(Terms& terms, double value) {
    if (std::isfinite(value) && value != 0) terms.add({value, std::abs(value), 1});
}

/// The column totals of a group of rows.
struct Group {
    std::array<Terms, RowRun::mostColumns> columns{};
    std::size_t rows = 0;

    void add(std::span<const double> row) {
        for (std::size_t column = 0; column < row.size(); ++column) addTerm(columns[column], row[column]);
        ++rows;
    }
    void add(std::span<const Terms> others, std::size_t count) {
        for (std::size_t column = 0; column < others.size(); ++column) columns[column].add(others[column]);
        rows += count;
    }
};

struct Match {
    bool holds = false;
    double bits = 0;
    bool standsOut = false; ///< The sum is far larger than any of its terms.
};

/// The greatest number of which the first values of a column are all multiples, such as 0.01 or 50.
double stepOf(std::span<const RowRun> runs, std::size_t column) {
    constexpr std::size_t mostValues = 200;
    std::vector<double> values;
    for (const RowRun& run : runs)
        for (std::size_t row = 0; row < run.rows && values.size() < mostValues; ++row)
            if (const double value = std::abs(run.values[row * run.columns + column]); value > 0 && value < 1e15)
                values.push_back(value);
    for (int places = 0; places <= 8; ++places) {
        const double scale = std::pow(10, places);
        const auto isWhole = [scale](double value) {
            return value * scale < 1e15 && std::abs(value * scale - std::round(value * scale)) <= 1e-14 * value * scale;
        };
        if (!std::ranges::all_of(values, isWhole)) continue;
        long long divisor = 0;
        for (const double value : values) divisor = std::gcd(divisor, std::llround(value * scale));
        return static_cast<double>(divisor) / scale;
    }
    return 0;
}

class SumSearch {
public:
    SumSearch(std::span<const RowRun> runs, const Labeller& labelOf, Pacer& pacer)
        : m_runs(runs), m_labelOf(labelOf), m_pacer(pacer), m_width(runs.front().digest.size()) {
        for (std::size_t column = 0; column < m_width; ++column) m_steps.push_back(stepOf(runs, column));
        for (const RowRun& run : runs) m_firstRows.push_back(std::exchange(m_rows, m_rows + run.rows));
    }

    SumRows find() {
        SumRows sums;
        for (const bool upwards : {false, true})
            for (const bool skipsFirst : {false, true}) // That row may be the grand total.
                if (std::vector<std::size_t> rows = subtotals(upwards, skipsFirst); rows.size() > sums.rows.size())
                    sums.rows = std::move(rows);
        std::ranges::sort(sums.rows);
        addGrandTotal(sums);
        if (m_rows > 2 && (sums.rows.empty() || sums.rows.back() + 1 < m_rows)) addNamedTotal(sums);
        return sums;
    }

private:
    /// The open groups at one row, for nested subtotals. Level 0 holds the rows since the last sum. Each higher level
    /// holds the rows that lower sums have covered since the last sum of that level.
    using Levels = std::array<Group, 4>;

    std::span<const double> rowOf(const RowRun& run, std::size_t row) const {
        return run.values.subspan(row * run.columns, m_width);
    }

    /// Compares a row with the sums that `termsOf` gives for each column.
    template <typename TermsOf>
    Match match(std::span<const double> row, const TermsOf& termsOf) const {
        std::array<double, RowRun::mostColumns> seen; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::size_t telling = 0, equal = 0, unequal = 0;
        double bits = 0, ratio = 1;
        for (std::size_t column = 0; column < m_width; ++column) {
            const Terms terms = termsOf(column);
            const double size = std::abs(row[column]), error = std::abs(row[column] - terms.sum);
            if (!std::isfinite(size) || (size == 0 && error == 0)) continue;
            // Each term was rounded by up to half a step, and errors grow with the root of their number.
            const double step = std::max(m_steps[column], 1e-12 * size);
            const bool exact = error <= 1e-9 * size;
            const bool close = error <= step * std::sqrt(terms.count + 1) + 1e-6 * size;
            // An error of one step proves little among small numbers, or in a series that doubles.
            const bool mayBeRounded = size >= 2.5 * terms.largest
                                          ? size >= 20 * step
                                          : size >= 100 * step && std::abs(size - 2 * terms.largest) > 0.001 * size;
            if (!exact && (!close || !mayBeRounded)) {
                ++unequal;
                continue;
            }
            ++equal;
            // Columns in proportion match or fail together, so they count once.
            const double steps = std::round(size / step);
            if (terms.count < 2 || std::count(seen.begin(), seen.begin() + telling, steps) > 0) continue;
            seen[telling++] = steps;
            bits += std::log2(size / (step + 2 * error));
            ratio = std::max(ratio, size / terms.largest);
        }
        if (equal == 0 || equal * 4 < unequal) return {};
        // A sum that dwarfs its terms is further evidence, but the bonus is capped for terms that are all ones.
        bits += std::min(3 * std::log2(ratio), 1.25 * bits) - mismatchBits * static_cast<double>(unequal);
        return {bits > 0 || unequal == 0, bits, ratio >= 2.5};
    }

    /// Whether a run has values that are large enough to be the sum of `group` and some of its own rows.
    bool mayHoldSum(const RowRun& run, const Group& group) const {
        std::size_t possible = 0, impossible = 0;
        for (std::size_t column = 0; column < m_width; ++column) {
            const Terms& own = run.digest[column];
            if (own.count > 0) ++(std::abs(group.columns[column].sum) > 2 * own.largest ? impossible : possible);
        }
        return possible > 0 && possible * 4 >= impossible;
    }

    double labelBits(std::size_t row) const {
        const RowLabel label = m_labelOf(row);
        return label == RowLabel::Total ? totalLabelBits : (label == RowLabel::Lacking ? lackingLabelBits : 0);
    }

    /// If `row` is the sum of an open group, closes the group and returns the match and the number of its rows.
    std::pair<Match, std::size_t> closeGroup(std::span<const double> row, Levels& levels) const {
        Group& lowest = levels[0];
        Match found =
            lowest.rows > 0 ? match(row, [&](std::size_t column) { return lowest.columns[column]; }) : Match();
        std::size_t level = 0, rows = lowest.rows;
        while (!found.holds && ++level < levels.size()) {
            if (levels[level].rows == 0) continue;
            rows += levels[level].rows;
            found = match(row, [&](std::size_t column) {
                Terms terms;
                for (std::size_t i = 0; i <= level; ++i) terms.add(levels[i].columns[column]);
                return terms;
            });
        }
        if (!found.holds) return {};
        const std::size_t next = std::min(level + 1, levels.size() - 1);
        for (std::size_t i = 0; i < next; ++i) {
            levels[next].add(std::span(levels[i].columns).first(m_width), levels[i].rows);
            levels[i] = {};
        }
        return {found, rows};
    }

    /// Goes through the rows in one direction, and takes each that matches as a sum. Their evidence is pooled, since
    /// one group of small numbers proves little and ten in a row prove much.
    std::vector<std::size_t> subtotals(bool upwards, bool skipsFirst) const {
        constexpr double hopelessBits = -40;
        Levels levels;
        std::vector<std::size_t> rows;
        std::size_t kept = 0, lastTerms = 0;
        double bits = 0, best = enoughBits;
        bool convincing = false;
        for (std::size_t i = 0; i < m_runs.size() && bits > hopelessBits; ++i) {
            if (i % 64 == 0) m_pacer.poll();
            const std::size_t index = upwards ? m_runs.size() - 1 - i : i;
            const RowRun& run = m_runs[index];
            if (!skipsFirst && !mayHoldSum(run, levels[0])) {
                levels[0].add(run.digest, run.rows);
                continue;
            }
            for (std::size_t j = 0; j < run.rows; ++j) {
                if (std::exchange(skipsFirst, false)) continue;
                const std::size_t own = upwards ? run.rows - 1 - j : j, row = m_firstRows[index] + own;
                const auto [found, terms] = closeGroup(rowOf(run, own), levels);
                if (!found.holds) {
                    levels[0].add(rowOf(run, own));
                    continue;
                }
                const bool adjoins = !rows.empty() && rows.back() == (upwards ? row + 1 : row - 1);
                rows.push_back(row);
                // A row that repeats the one before it proves nothing.
                if (terms > 1 && (!adjoins || terms != lastTerms)) {
                    // The evidence is discounted, since a match might have come after any of the group's rows.
                    bits += found.bits - std::log2(static_cast<double>(terms) + 1);
                    const double label = kept == 0 && rows.size() < 8 ? labelBits(row) : 0;
                    bits += label;
                    // The third of evenly spaced numbers is often the sum of the first two.
                    convincing = convincing || found.standsOut || label == totalLabelBits || rows.size() > 2;
                }
                lastTerms = terms;
                if (convincing && bits >= best) {
                    best = bits;
                    kept = rows.size();
                }
            }
        }
        rows.resize(kept);
        return rows;
    }

    /// Calls `visit` with the index and values of each row of a run that is not among `sums`.
    template <typename Visit>
    void forPlainRows(std::size_t index, const std::vector<std::size_t>& sums, const Visit& visit) const {
        m_pacer.poll();
        for (std::size_t own = 0; own < m_runs[index].rows; ++own)
            if (const std::size_t row = m_firstRows[index] + own; !std::ranges::binary_search(sums, row))
                visit(row, rowOf(m_runs[index], own));
    }

    /// Adds up the rows that are not among `sums`, less the row at `except`.
    Group plainRows(const std::vector<std::size_t>& sums, std::size_t except) const {
        Group group;
        for (std::size_t index = 0; index < m_runs.size(); ++index) {
            const std::size_t first = m_firstRows[index], end = first + m_runs[index].rows;
            const auto sum = std::ranges::lower_bound(sums, first);
            if ((sum == sums.end() || *sum >= end) && (except < first || except >= end))
                group.add(m_runs[index].digest, m_runs[index].rows);
            else
                forPlainRows(index, sums, [&](std::size_t row, std::span<const double> values) {
                    if (row != except) group.add(values);
                });
        }
        return group;
    }

    /// Looks for a grand total in any position, as in a sorted table. It is the row that is half the sum of all rows.
    void addGrandTotal(SumRows& sums) const {
        const Group all = plainRows(sums.rows, m_rows);
        std::size_t candidate = 0;
        std::span<const double> values;
        double best = -1;
        for (std::size_t index = 0; index < m_runs.size(); ++index) {
            if (!mayHoldHalf(m_runs[index], all)) continue;
            forPlainRows(index, sums.rows, [&](std::size_t row, std::span<const double> own) {
                const Match found = match(own, [&](std::size_t column) {
                    const Terms& terms = all.columns[column];
                    return Terms{terms.sum - own[column], std::abs(own[column]) / 3, terms.count - 1};
                });
                if (!found.holds || found.bits < best) return;
                candidate = row;
                values = own;
                best = found.bits;
            });
        }
        if (values.empty()) return;
        const Group others = plainRows(sums.rows, candidate);
        const Match found = match(values, [&](std::size_t column) { return others.columns[column]; });
        if (!found.holds || others.rows < 2) return;
        const bool last = candidate + 1 == m_rows;
        const double label = labelBits(candidate);
        const double bits = found.bits + label - (last || candidate == 0 ? 0 : std::log2(static_cast<double>(m_rows)));
        if (bits >= enoughBits && (others.rows > 2 || label > 0))
            sums.rows.insert(std::ranges::lower_bound(sums.rows, candidate), candidate);
        else
            sums.lastIsDoubtful = last && bits >= doubtfulBits && others.rows > 2;
    }

    /// Accepts a last row that is labelled as a total and is at least about the sum of the rest. In a filtered or
    /// shortened table, the total is more than the rows add up to.
    void addNamedTotal(SumRows& sums) const {
        if (m_labelOf(m_rows - 1) != RowLabel::Total) return;
        const RowRun& run =
            *std::ranges::find_if(m_runs.rbegin(), m_runs.rend(), [](const RowRun& any) { return any.rows > 0; });
        const std::span<const double> last = rowOf(run, run.rows - 1);
        const Group others = plainRows(sums.rows, m_rows - 1);
        int balance = 0;
        for (std::size_t column = 0; column < m_width; ++column)
            if (!std::isnan(last[column]))
                balance += std::abs(last[column]) >= 0.9 * std::abs(others.columns[column].sum) ? 1 : -1;
        sums.lastIsDoubtful = balance < 0;
        if (!sums.lastIsDoubtful) sums.rows.push_back(m_rows - 1);
    }

    bool mayHoldHalf(const RowRun& run, const Group& all) const {
        Group half = all;
        for (Terms& terms : half.columns) terms.sum /= 2;
        return mayHoldSum(run, half);
    }

    std::span<const RowRun> m_runs;
    const Labeller& m_labelOf;
    Pacer& m_pacer;
    std::size_t m_width, m_rows = 0;
    std::vector<double> m_steps;
    std::vector<std::size_t> m_firstRows;
};

} // namespace

std::vector<Terms> digestOf(std::span<const double> values, std::size_t columns) {
    // This passes over every value of a file, so it is kept simple enough to be vectorized: narrow rows are taken
    // several at a time, side by side, and columns with gaps are summed again afterwards.
    if (columns == 0) return {};
    std::array<double, RowRun::mostColumns> sums{}, largest{};
    const std::size_t stride = std::max(columns, sums.size() / columns * columns),
                      lanes = std::min(stride, sums.size());
    for (std::size_t first = 0; first < values.size(); first += stride)
        for (std::size_t lane = 0, end = std::min(lanes, values.size() - first); lane < end; ++lane) {
            const double value = values[first + lane], size = std::abs(value), before = largest[lane];
            sums[lane] += value;
            largest[lane] = size > before ? size : before;
        }
    std::vector<Terms> digest(std::min(columns, lanes));
    for (std::size_t lane = 0; lane < lanes; ++lane) digest[lane % columns].add({sums[lane], largest[lane], 0});
    const std::size_t rows = values.size() / columns;
    for (std::size_t column = 0; column < digest.size(); ++column) {
        Terms& terms = digest[column];
        terms.count = static_cast<double>(rows);
        if (std::isfinite(terms.sum) && std::abs(terms.sum) != terms.largest) continue;
        terms = {};
        for (std::size_t row = 0; row < rows; ++row) addTerm(terms, values[row * columns + column]);
    }
    return digest;
}

SumRows findSumRows(std::span<const RowRun> runs, const Labeller& labelOf, Pacer& pacer) {
    return runs.empty() || runs.front().digest.empty() ? SumRows() : SumSearch(runs, labelOf, pacer).find();
}

} // namespace lloyd
