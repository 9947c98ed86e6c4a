#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/neighbors/search/neighbor_search.h"
#include "compute/neighbors/search/single_linkage.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <QScopeGuard>
#include <hwy/targets.h>

#include <algorithm>

namespace lloyd::test {

/// Holds the searches to their definitions, computed over all pairs.
class SearchTest : public BackendSuite {
    Q_OBJECT

    enum Kind { Clumps, Lattice, Equal, Weighted, Fractions, Marked, Growing };

    struct Sample {
        std::shared_ptr<const Dataset> dataset;
        std::vector<std::uint8_t> marked;
        std::vector<float> values;
        std::vector<std::uint32_t> rows; ///< Those that are searched among.

        float distance(std::uint32_t row, const Sample& other, std::uint32_t otherRow) const {
            return dataset->view().squaredDistance(row, &other.values[otherRow * dataset->info().columns]);
        }
    };

    Sample sampleOf(int kind, std::size_t rows, std::size_t columns, std::uint64_t seed, const Sample* like = nullptr) {
        const Random random(seed);
        Values values = clumps(rows, columns, 5, seed), weights;
        Sample sample;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (kind == Lattice) values[i] = static_cast<double>(random.bits(i) % 7);
            if (kind == Equal) values[i] = i < columns ? 4 : 3;
            if (kind == Growing) values[i] = std::pow(1.03, static_cast<double>(i) / static_cast<double>(columns));
        }
        for (std::uint32_t row = 0; row < rows; ++row) {
            if (kind == Weighted) weights.push_back(static_cast<double>(random.bits(row) % 4));
            if (kind == Fractions) weights.push_back(random.uniform(row));
            if (kind == Marked) sample.marked.push_back(random.bits(row) % 3 == 0);
            if (kind != Marked || sample.marked.back()) sample.rows.push_back(row);
        }
        RowSource source = rowsOf({values, columns, weights});
        if (like) source.units = like->dataset->info().units;
        sample.dataset = std::make_shared<const Dataset>(source, pacer);
        sample.values = allRowsOf(sample.dataset->view());
        return sample;
    }

    static std::vector<float> plainCores(const Sample& sample, std::uint64_t weight) {
        std::vector<float> cores(sample.dataset->info().rows, INFINITY);
        for (const std::uint32_t row : sample.rows) {
            std::vector<std::pair<float, std::uint32_t>> others;
            others.reserve(sample.rows.size());
            for (const std::uint32_t other : sample.rows)
                others.emplace_back(sample.distance(other, sample, row), sample.dataset->view().weight(other));
            std::ranges::sort(others);
            std::uint64_t total = 0;
            for (const auto& [distance, each] : others) {
                total += each;
                if (total >= weight) cores[row] = std::min(cores[row], distance);
            }
        }
        return cores;
    }

    /// Prim's algorithm.
    static std::vector<TreeEdge> plainTree(const Sample& sample, std::span<const float> cores) {
        const auto rank = [](const TreeEdge& edge) { return std::tuple(edge.squaredLength, edge.low, edge.high); };
        std::vector<std::pair<TreeEdge, std::uint32_t>> outside;
        outside.reserve(sample.rows.size());
        for (const std::uint32_t row : sample.rows) outside.push_back({{INFINITY, 0, 0}, row});
        std::vector<TreeEdge> edges;
        while (!outside.empty()) {
            const auto nearest = std::ranges::min_element(outside, {}, [&](auto& each) { return rank(each.first); });
            const auto [joining, added] = *nearest;
            if (outside.size() < sample.rows.size()) edges.push_back(joining);
            outside.erase(nearest);
            for (auto& [least, row] : outside) {
                TreeEdge edge{sample.distance(row, sample, added), std::min(row, added), std::max(row, added)};
                if (!cores.empty()) edge.squaredLength = std::max({edge.squaredLength, cores[row], cores[added]});
                least = std::ranges::min(least, edge, {}, rank);
            }
        }
        std::ranges::sort(edges, {}, rank);
        return edges;
    }

    static std::vector<NearestRow> plainNearest(const Sample& sample, const Sample& queries, float within) {
        std::vector<NearestRow> nearest(queries.dataset->info().rows);
        for (std::uint32_t query = 0; query < nearest.size(); ++query)
            for (const std::uint32_t row : sample.rows)
                if (const float distance = sample.distance(row, queries, query);
                    distance <= within && distance < nearest[query].squaredDistance)
                    nearest[query] = {distance, row};
        return nearest;
    }

    /// Calls `check` once, and on the CPU once for each instruction set.
    static void onEachTarget(const std::function<void()>& check) {
        if (currentBackend() != BackendChoice::Cpu) return check();
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        const ThreadLimit limit(3);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
            withThreads(3, check);
        }
    }

private Q_SLOTS:
    void followsTheDefinitions_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        const auto add = [](const char* name, int kind, int rows, int columns) {
            QTest::addRow("%s, %d x %d", name, rows, columns) << kind << rows << columns;
        };
        for (const int rows : {1, 2, 32, 33, 257}) add("clumps", Clumps, rows, 2);
        for (const int columns : {1, 3, 19}) add("clumps", Clumps, 400, columns);
        for (const int columns : {1, 2, 4}) add("ties", Lattice, 300, columns);
        add("equal rows", Equal, 300, 3);
        add("whole weights", Weighted, 400, 2);
        add("fractional weights", Fractions, 300, 9);
        add("marked", Marked, 900, 2);
        add("growing gaps", Growing, 300, 1);
    }
    void followsTheDefinitions() {
        QFETCH(int, kind);
        QFETCH(int, rows);
        QFETCH(int, columns);
        const Sample sample = sampleOf(kind, rows, columns, 1);
        const Sample fresh = sampleOf(kind == Lattice ? Lattice : Clumps, 70, columns, 2, &sample);
        const auto points = backend->load(sample.dataset, pacer), queries = backend->load(fresh.dataset, pacer);
        NeighborSearch search(*points, pacer, sample.marked);

        for (const int count : {1, 7, 40, rows, 9 * rows}) {
            const std::uint64_t weight = engineWeight(count, points->info());
            const std::vector<float> cores = plainCores(sample, weight);
            onEachTarget([&] { QVERIFY(std::ranges::equal(search.coreDistances(weight, pacer), cores)); });
            if (std::isinf(cores[sample.rows[0]])) continue;
            const auto used = count == 1 ? std::span<const float>() : cores;
            const std::vector<TreeEdge> edges = plainTree(sample, used);
            onEachTarget([&] { QVERIFY(std::ranges::equal(search.spanningTree(pacer, used), edges)); });
        }
        for (const float within : {INFINITY, plainNearest(sample, fresh, INFINITY)[0].squaredDistance}) {
            const std::vector<NearestRow> nearest = plainNearest(sample, fresh, within);
            onEachTarget([&] { QVERIFY(std::ranges::equal(search.nearestRows(*queries, pacer, within), nearest)); });
        }
        QVERIFY(search.notes().empty());
    }

    void findsNothingAmongNoRows() {
        const auto points = load(rowsOf({Values{1, 2}, 1}));
        const std::vector<std::uint8_t> marked{0, 0};
        NeighborSearch search(*points, pacer, marked);
        QVERIFY(std::isinf(search.coreDistances(1, pacer)[1]));
        QCOMPARE(search.spanningTree(pacer).size(), 0U);
        QVERIFY(search.nearestRows(*points, pacer)[1] == NearestRow{});
    }

    /// A search that ties could not cut short would compare 10^10 pairs here.
    void equalRowsAllJoinTheFirst() {
        const auto points = load(rowsOf({Values(200'000, 5.0), 2}));
        NeighborSearch search(*points, pacer);
        const Buffer<float> cores = search.coreDistances(1000, pacer);
        QCOMPARE(std::ranges::count(cores, 0), 100'000);
        const Buffer<TreeEdge> edges = search.spanningTree(pacer, cores);
        QCOMPARE(edges.size(), 99'999U);
        for (std::uint32_t i = 0; i < edges.size(); ++i) QVERIFY(edges[i] == (TreeEdge{0, 0, i + 1}));
    }

    void movesToTheCpuWhereTheGpuIsFull() {
        if (currentBackend() != BackendChoice::Cuda) QSKIP("This is about the GPU's memory.");
        const Sample sample = sampleOf(Clumps, 100'000, 2, 1);
        const auto treeOn = [&](Backend& used, std::size_t notes) {
            const auto points = used.load(sample.dataset, pacer);
            NeighborSearch search(*points, pacer);
            const Buffer<TreeEdge> edges = search.spanningTree(pacer, search.coreDistances(5, pacer));
            return search.notes().size() == notes ? std::vector(edges.begin(), edges.end()) : std::vector<TreeEdge>();
        };
        const std::vector<TreeEdge> expected = treeOn(*backend, 0);
        QCOMPARE(expected.size(), 99'999U);
        // The first limit has no room for the points, and the second none for the spanning tree.
        for (const std::size_t bytes : {1'000'000, 7'000'000})
            QVERIFY(treeOn(*openBackendWith(BackendChoice::Cuda, {.deviceBytes = bytes}).backend, 1) == expected);
    }

    void mergesFollowTheEdges() {
        const std::vector<TreeEdge> edges{{1, 1, 3}, {2, 0, 2}, {3, 2, 3}};
        const std::vector<std::uint32_t> weights{1, 10, 100, 1000};
        const auto listed = [&](std::span<const std::uint32_t> used) {
            std::vector<std::uint64_t> numbers;
            for (const TreeMerge& merge : singleLinkage(edges, 4, used, pacer))
                numbers.insert(numbers.end(), {merge.left, merge.right, merge.weight});
            return numbers;
        };
        QCOMPARE(listed({}), (std::vector<std::uint64_t>{1, 3, 2, 0, 2, 2, 5, 4, 4}));
        QCOMPARE(listed(weights), (std::vector<std::uint64_t>{1, 3, 1010, 0, 2, 101, 5, 4, 1111}));
    }
};

LLOYD_SUITE(SearchTest)

} // namespace lloyd::test

#include "search_test.moc"
