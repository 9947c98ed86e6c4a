#include "compute/analysis/profile.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <algorithm>

namespace lloyd {
namespace {

/// A running summary of some values, by the updates of Chan, Golub and LeVeque. Long doubles keep the squares of 1e300
/// and 1e-300, and the digits of timestamps.
class Tally {
public:
    /// NaN is a gap, which counts as a row and not as a value.
    void add(double value) {
        Tally one;
        one.m_rows = 1;
        one.m_count = std::isnan(value) ? 0 : 1;
        one.m_mean = one.m_min = one.m_max = value;
        add(one);
    }

    void add(const Tally& other) {
        m_rows += other.m_rows;
        if (other.m_count == 0) return;
        const long double step = other.m_mean - m_mean, share = other.m_count / (m_count + other.m_count);
        m_mean += step * share;
        m_squares += other.m_squares + step * step * share * m_count;
        m_count += other.m_count;
        m_min = std::min(m_min, other.m_min);
        m_max = std::max(m_max, other.m_max);
    }

    std::size_t count() const { return m_rows; }
    ColumnSummary summary() const {
        if (m_count == 0) return {NAN, NAN, NAN, NAN};
        return {static_cast<double>(m_mean), static_cast<double>(std::sqrt(m_squares / m_count)), m_min, m_max};
    }

private:
    long double m_mean = 0, m_squares = 0;
    double m_count = 0;
    std::size_t m_rows = 0;
    double m_min = INFINITY, m_max = -INFINITY;
};

GroupProfile groupOf(std::span<const Tally> columns) {
    GroupProfile group{columns.front().count(), {}};
    if (group.size > 0)
        for (const Tally& column : columns) group.columns.push_back(column.summary());
    return group;
}

} // namespace

Profile profileOf(const RowSource& source, const Labels& labels, int clusters, Pacer& pacer) {
    const std::size_t columns = source.columns, cells = clusters * columns;
    // The rows are tallied in separate stretches, whose number depends on their memory and not on the threads.
    const std::size_t stretches = std::clamp<std::size_t>((1 << 20) / cells, 1, 16);
    requireHostMemory(static_cast<double>(cells * (stretches * sizeof(Tally) + sizeof(ColumnSummary))),
                      "a profile of " + counted(clusters, "cluster") + " in " + counted(columns, "column"));
    std::vector<Tally> tallies(stretches * cells);

    const std::size_t grain = divideUp(1 << 15, columns);
    for (std::size_t first = 0; first < source.rows; first += stretches * grain) {
        const std::size_t rows = std::min(stretches * grain, source.rows - first);
        parallelFor(rows, grain, [&](std::size_t begin, std::size_t end) {
            Buffer<double> values((end - begin) * columns);
            source.read(first + begin, end - begin, values.data());
            for (std::size_t i = 0; i < end - begin; ++i) {
                Tally* own = &tallies[begin / grain * cells + labels[first + begin + i] * columns];
                for (std::size_t j = 0; j < columns; ++j) own[j].add(values[i * columns + j]);
            }
        });
        pacer.report(Phase::Preparation, static_cast<double>(first + rows) / static_cast<double>(source.rows));
    }
    for (std::size_t i = cells; i < tallies.size(); ++i) tallies[i % cells].add(tallies[i]);

    Profile profile;
    std::vector<Tally> whole(columns);
    for (std::size_t first = 0; first < cells; first += columns) {
        profile.clusters.push_back(groupOf(std::span(tallies).subspan(first, columns)));
        for (std::size_t j = 0; j < columns; ++j) whole[j].add(tallies[first + j]);
    }
    profile.whole = groupOf(whole);
    return profile;
}

} // namespace lloyd
