#include "compute/methods/kmeans/cpu/assignment.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/methods/kmeans/cpu/sliced_search.h"
#include "compute/methods/kmeans/cpu/vector_loops.h"

#include <algorithm>
#include <mutex>

namespace lloyd::cpu {
namespace {

constexpr std::size_t blockRows = MoveFinder::blockRows;

/// What to tell `grainFor` of work that goes over each row once.
constexpr int costOfReading = 4;

/// Returns how many rows take about 0.1 ms when each is compared with `centroids` centroids.
std::size_t grainFor(const PointsView& points, int centroids) {
    const std::size_t operations = static_cast<std::size_t>(centroids) * (2 * points.columns + 3) + 100;
    return roundUp(std::max<std::size_t>(1, (1 << 22) / operations), rowAlignment);
}

/// Adds `Count` columns of the rows `rowOf(i)`, i < `rows`, to the cluster sums by calling `add(i)(word, amount)`.
/// Taking several columns at once lets the additions to different words overlap.
template <int Count, int Words>
void addColumns(const PointsView points, int first, std::size_t rows, auto rowOf, auto add) {
    std::array<ColumnFormat, Count> formats;
    std::copy_n(points.formats + first, Count, formats.begin());
    for (std::size_t i = 0; i < rows; ++i) {
        const std::size_t row = rowOf(i);
        const std::uint32_t weight = points.weight(row);
        const auto addTerm = add(i);
        if (first == 0) addTerm(0, weight);
        for (int j = 0; j < Count; ++j)
            forEachTerm(formats[j], first + j, points.columns, Words, points.at(row, first + j), weight, addTerm);
    }
}

/// Calls `addColumns` for all columns. Returns the rows' contribution to `Pass::moved`.
std::uint64_t addTerms(const PointsView& points, std::size_t rows, auto rowOf, auto add) {
    int first = 0;
    for (; points.words == 1 && first + 3 <= points.columns; first += 3)
        addColumns<3, 1>(points, first, rows, rowOf, add);
    for (; points.words == 1 && first < points.columns; ++first) addColumns<1, 1>(points, first, rows, rowOf, add);
    for (; first < points.columns; ++first) addColumns<1, 2>(points, first, rows, rowOf, add);
    if (!points.weights) return rows;
    std::uint64_t moved = 0;
    for (std::size_t i = 0; i < rows; ++i) moved += std::max(points.weight(rowOf(i)), 1U);
    return moved;
}

double typicalDistance(const ClusterSums& sums, std::span<const float> centroids, Pacer& pacer) {
    double weight = 0;
    for (int cluster = 0; cluster < sums.clusters(); ++cluster) weight += static_cast<double>(sums.weight(cluster));
    return std::sqrt(sums.inertia(centroids, pacer) / std::max(weight, 1.0));
}

} // namespace

CpuAssignment::CpuAssignment(const Points& points, int k)
    : Assignment(points, k), m_points(*points.onHost()), m_k(k), m_sums(points.info(), k) {}

bool CpuAssignment::iterate(std::span<const float> centroids, const PassPlan&, const PassSink& sink, Pacer& pacer) {
    sink(makePass(centroids, pacer)); // The CPU has no launch latency to hide, so a batch is one pass.
    return true;
}

void CpuAssignment::trim() {
    m_rounded.reset();
    m_finder.reset();
}

/// Calls `visit(begin, end, changes)` for every block of rows. `centroids` estimates a row's cost, in distances.
template <typename Visit>
void CpuAssignment::forBlocks(int centroids, Pacer& pacer, Visit visit) {
    parallelFor(m_points.rows, grainFor(m_points, centroids), pacer, [&](std::size_t begin, std::size_t end) {
        Changes& changes = m_changes.local();
        if (changes.words.size() == 0) changes.words = Buffer<std::int64_t>::zeros(m_sums.words().size());
        for (std::size_t first = begin; first < end; first += blockRows)
            visit(first, std::min(end, first + blockRows), changes);
    });
}

Pass CpuAssignment::makePass(std::span<const float> centroids, Pacer& pacer) {
    const LabelsView labels = view();
    Stopwatch watch(pacer);
    if (needsSlices(m_points, m_k)) {
        passInSlices(centroids, pacer);
    } else if (m_assigned ? m_rounded != nullptr : RoundedSearch::suits(m_points, m_k)) {
        passOnRoundedRows(centroids, pacer);
    } else if (!m_assigned) {
        forBlocks(m_k, pacer, [&](std::size_t begin, std::size_t end, Changes& changes) {
            nearestCentroids(m_points, begin, end, centroids, labels.from(begin));
            addRows(labels, begin, end, changes);
        });
    } else {
        if (!m_finder)
            m_finder = std::make_unique<MoveFinder>(m_points, labels, m_k, typicalDistance(m_sums, centroids, pacer));
        m_finder->beginPass(centroids, pacer);
        forBlocks(m_k, pacer, [&](std::size_t begin, std::size_t end, Changes& changes) {
            Move moves[blockRows];
            moveRows({moves, m_finder->relabel(begin, end, moves, changes.scratch)}, changes);
        });
    }
    m_assigned = true;
    std::uint64_t moved = 0;
    for (Changes& changes : m_changes) {
        if (changes.moved == 0) continue;
        moved += std::exchange(changes.moved, 0);
        // Pieces shrink with the number of threads, so that merging all threads' changes still polls once per slice.
        inPieces(changes.words.size(), m_changes.size(), pacer, [&](std::size_t begin, std::size_t end) {
            const std::span piece(&changes.words[begin], end - begin);
            m_sums.add(piece, begin);
            std::ranges::fill(piece, 0);
        });
    }
    return {m_sums, moved, watch.lap()};
}

void CpuAssignment::passInSlices(std::span<const float> centroids, Pacer& pacer) {
    const Labels found(m_points.stride, m_k);
    searchInSlices(m_points, centroids, found.view(), pacer);
    adopt(found.view(), pacer);
}

void CpuAssignment::passOnRoundedRows(std::span<const float> centroids, Pacer& pacer) {
    if (!m_rounded) m_rounded = std::make_unique<RoundedSearch>(m_points, m_k, pacer);
    adopt(m_rounded->search(centroids, pacer), pacer);
    if (m_rounded->isTooCoarse()) m_rounded.reset();
}

/// Takes over the labels that a search has `found`, and changes the sums to match.
void CpuAssignment::adopt(LabelsView found, Pacer& pacer) {
    const LabelsView labels = view();
    forBlocks(costOfReading, pacer, [&](std::size_t begin, std::size_t end, Changes& changes) {
        if (m_assigned) {
            Move moves[blockRows];
            return moveRows({moves, takeLabels(labels, begin, end, found.from(begin), moves)}, changes);
        }
        for (std::size_t row = begin; row < end; ++row) labels.set(row, found[row]);
        addRows(labels, begin, end, changes);
    });
}

void CpuAssignment::addRows(LabelsView labels, std::size_t begin, std::size_t end, Changes& changes) const {
    const LabelsView found = labels.from(begin);
    const std::size_t stride = wordsPerCluster(m_points.columns, m_points.words);
    const auto add = [=, words = changes.words.data()](std::size_t i) {
        return [target = words + found[i] * stride](int word, std::int64_t amount) { target[word] += amount; };
    };
    changes.moved += addTerms(m_points, end - begin, [=](std::size_t i) { return begin + i; }, add);
}

void CpuAssignment::moveRows(std::span<const Move> moves, Changes& changes) const {
    const std::size_t stride = wordsPerCluster(m_points.columns, m_points.words);
    const auto transfer = [moves, stride, words = changes.words.data()](std::size_t i) {
        return [source = words + moves[i].from * stride, target = words + moves[i].to * stride](int word,
                                                                                                std::int64_t amount) {
            source[word] -= amount;
            target[word] += amount;
        };
    };
    changes.moved += addTerms(m_points, moves.size(), [&](std::size_t i) { return moves[i].row; }, transfer);
}

void CpuAssignment::relabel(std::span<const float> centroids, Pacer& pacer) {
    const LabelsView labels = view();
    if (needsSlices(m_points, m_k)) return searchInSlices(m_points, centroids, labels, pacer);
    parallelFor(m_points.rows, grainFor(m_points, m_k), pacer, [&](std::size_t begin, std::size_t end) {
        nearestCentroids(m_points, begin, end, centroids, labels.from(begin));
    });
}

/// Calls `visit(row, distance)` with each row's squared distance to its own centroid.
template <typename Visit>
void CpuAssignment::forEachDistance(LabelsView labels, std::size_t begin, std::size_t end,
                                    std::span<const float> centroids, Visit visit) const {
    float distances[blockRows];
    for (std::size_t first = begin; first < end; first += blockRows) {
        const std::size_t last = std::min(end, first + blockRows);
        labelledDistances(m_points, first, last, centroids, labels, distances);
        for (std::size_t row = first; row < last; ++row) visit(row, distances[row - first]);
    }
}

InertiaBins CpuAssignment::inertia(std::span<const float> centroids, Pacer& pacer) {
    const LabelsView labels = view();
    InertiaBins total{};
    std::mutex mutex;
    parallelFor(m_points.rows, grainFor(m_points, costOfReading), pacer, [&](std::size_t begin, std::size_t end) {
        InertiaBins bins{};
        forEachDistance(labels, begin, end, centroids, [&, points = m_points](std::size_t row, float distance) {
            const InertiaTerm term = inertiaTerm(distance, points.weight(row));
            bins[term.bin] += term.amount;
        });
        const std::scoped_lock lock(mutex);
        std::ranges::transform(total, bins, total.begin(), std::plus());
    });
    return total;
}

std::vector<std::int64_t> CpuAssignment::clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) {
    const LabelsView labels = view();
    tbb::enumerable_thread_specific<std::vector<std::int64_t>> parts(std::vector<std::int64_t>(m_k, 0));
    parallelFor(m_points.rows, grainFor(m_points, costOfReading), pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<std::int64_t>& errors = parts.local();
        forEachDistance(labels, begin, end, centroids, [&](std::size_t row, float distance) {
            errors[labels[row]] += errorTerm(distance, m_points.weight(row), scale);
        });
    });
    std::vector<std::int64_t> total(m_k);
    for (const std::vector<std::int64_t>& part : parts) std::ranges::transform(total, part, total.begin(), std::plus());
    return total;
}

std::vector<FarGroup> CpuAssignment::farthest(std::span<const float> centroids, std::span<const float> passedOver,
                                              double ceiling, Pacer& pacer) {
    const LabelsView labels = view();
    const RepairRule rule{passedOver.data(), static_cast<int>(passedOver.size() / m_points.columns), ceiling};
    constexpr std::size_t wantedGroups = 4096;
    const std::size_t groupRows = std::min(grainFor(m_points, 64), divideUp(m_points.rows, wantedGroups));
    std::vector<FarGroup> groups(divideUp(m_points.rows, groupRows));
    parallelFor(m_points.rows, groupRows, pacer, [&](std::size_t begin, std::size_t end) {
        FarGroup group;
        for (std::size_t row = begin; row < end; ++row) {
            const int label = labels[row];
            const float* centroid = &centroids[static_cast<std::size_t>(label) * m_points.columns];
            group.add(
                {rule.rank(m_points, row, label, m_points.preciseDistance(row, [&](int j) { return centroid[j]; }))});
        }
        groups[begin / groupRows] = group;
    });
    return groups;
}

} // namespace lloyd::cpu
