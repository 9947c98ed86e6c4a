#include "compute/core/random.h"
#include "compute/core/timeline.h"
#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/rules/seed_tiles.h"
#include "compute/neighbors/pairs.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/compute/hard_cases.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <ranges>

namespace lloyd::test {

/// The GPU's ways of leaving distances out or sharing them out, against the CPU backend.
class FastPathsTest : public QObject {
    Q_OBJECT

    /// All that can be seen of a run, and the labels that its centroids give afresh.
    static auto outcomeOf(const Points& points, const Plan& plan, Pacer& pacer) {
        std::vector<std::tuple<std::vector<float>, std::vector<double>, std::uint64_t>> frames;
        const Clustering result = cluster(points, plan, pacer, [&](const Frame& frame) {
            frames.emplace_back(frame.shown->centers, frame.sizes, frame.moved);
        });
        const auto afresh = makeAssignment(points, result.centroids->count());
        afresh->relabel(result.centroids->centers, pacer);
        return std::tuple(frames, result.inertia, widened(result.assignment->rowLabels(pacer)),
                          widened(afresh->rowLabels(pacer)));
    }
    auto outcomeOf(const Points& points, const Plan& plan) { return outcomeOf(points, plan, m_pacer); }

    bool hasFilter() const { return m_gpu->details().find("capability 7.") == std::string::npos; }

    bool took(const char* path) {
        return std::ranges::count(std::exchange(m_timeline.spans, {}), path, &Span::name) > 0;
    }

    void compareRuns(const char* path) {
        const auto [dataset, start, k, kind] = currentHardCase();
        // With a tolerance, a run takes several batches and throws passes away.
        Plan plan{{.k = k, .maxIterations = 7, .tolerance = kind % 2 == 0 ? 0 : 0.02}};
        plan.start = start;
        QVERIFY(outcomeOf(*m_gpu->load(dataset, m_pacer), plan) == outcomeOf(*m_cpu->load(dataset, m_pacer), plan));
        QVERIFY(took(path));
    }

    Timeline m_timeline;
    std::unique_ptr<Backend> m_gpu, m_cpu = openBackend(BackendChoice::Cpu).backend;
    Pacer m_pacer;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<BackendChoice>("backend");
        QTest::newRow("cuda") << BackendChoice::Cuda;
    }
    void init() {
        requireCurrentBackend();
        if (hasGpu() && !m_gpu) m_gpu = openBackendWith(BackendChoice::Cuda, {.timeline = &m_timeline}).backend;
    }

    void sortedTiles_data() { addHardCases({{270'001, 2, 256}, {2'200'003, 3, 33}, {400'070, 4, 200}}); }
    void sortedTiles() { compareRuns("sort"); }

    void sortedColors() {
        for (const bool alpha : {false, true}) {
            const std::vector<Argb> image = noisyImage(1500, 1000, alpha);
            const Plan plan{{.k = 256, .seeding = Seeding::Random, .maxIterations = 5}};
            QVERIFY(outcomeOf(*m_gpu->loadImage(image, m_pacer), plan) ==
                    outcomeOf(*m_cpu->loadImage(image, m_pacer), plan));
            QVERIFY(took("sort"));
        }
    }

    /// Panels of each width, one and many of them, and odd and even numbers of steps.
    void tensorFilter_data() {
        addHardCases({{77, 5, 17},
                      {70'001, 40, 64},
                      {9'001, 17, 300},
                      {5'003, 128, 1024},
                      {1'030, 400, 65},
                      {1'030, 2'001, 250}});
    }
    void tensorFilter() {
        if (!hasFilter()) QSKIP("The filter needs compute capability 8.0.");
        compareRuns("filter");
    }

    void manyCoordinates_data() { addHardCases({{5'003, 128, 4'200}, {1'030, 2'001, 300}, {77, 16'384, 33}}); }
    void manyCoordinates() { compareRuns(hasFilter() ? "filter" : "slices"); }

    /// The filter can rule out only the centroids of the other group, so it is dropped after the first passes.
    void slicesTakeOverFromTheFilter() {
        constexpr std::size_t rows = 1'030, columns = 2'001;
        Values values(rows * columns);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = Random(1).uniform(i) + (i / columns % 2 ? 3000 : 0);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, columns}), m_pacer);
        Plan plan{{.k = 300, .seeding = Seeding::Random, .maxIterations = 9}};
        plan.stopEarly = false;
        QVERIFY(outcomeOf(*m_gpu->load(dataset, m_pacer), plan) == outcomeOf(*m_cpu->load(dataset, m_pacer), plan));
        QVERIFY(took("slices"));
    }

    /// With room for the points but not for their rounded copy, each pass rounds them again, a chunk at a time.
    void theFilterWorksWithoutItsCopy() {
        if (!hasFilter()) QSKIP("The filter needs compute capability 8.0.");
        const Values values = clumps(100'001, 50, 200, 1);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, 50}), m_pacer);
        const Plan plan{{.k = 200, .seeding = Seeding::Random, .maxIterations = 9}};
        const auto expected = outcomeOf(*m_cpu->load(dataset, m_pacer), plan);
        for (const std::size_t megabytes : {28, 8}) {
            const auto gpu = openBackendWith(BackendChoice::Cuda, {.deviceBytes = megabytes << 20}).backend;
            const auto points = gpu->load(dataset, m_pacer);
            QVERIFY(outcomeOf(*points, plan) == expected);
            QCOMPARE(points->streamed(), megabytes == 8);
        }
    }

    /// The lists of so many rows take two chunks, which share the rounded copy and have a poll between them. A matrix
    /// that exceeds the memory limit drives the points off the device, in each of the first polls in turn.
    void theFiltersCopyOutlastsAnEviction() {
        if (!hasFilter()) QSKIP("The filter needs compute capability 8.0.");
        constexpr std::size_t columns = 5;
        const Values values = clumps(1'300'001, columns, 30, 1), few = clumps(12'000, 1, 3, 1);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, columns}), m_pacer);
        Plan plan{{.k = 256, .maxIterations = 6}};
        plan.start.assign(values.begin(), values.begin() + 256 * columns);
        const auto expected = outcomeOf(*m_cpu->load(dataset, m_pacer), plan);

        const auto gpu = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 512 << 20}).backend;
        const PairTables tables(rowsOf({few, 1}), {}, Metric::L1, m_pacer);
        const auto pairs = gpu->loadPairs(tables, m_pacer);
        for (int evictingPoll = 0; evictingPoll <= 6; ++evictingPoll) { // 0 is for none.
            const auto points = gpu->load(dataset, m_pacer);
            int polls = 0;
            Pacer evicting([&](const Progress&) {
                return ++polls != evictingPoll || errorFrom([&] { pairs->makeWhole(); }).contains("within the limit");
            });
            QVERIFY(outcomeOf(*points, plan, evicting) == expected);
            QCOMPARE(points->streamed(), evictingPoll > 0);
        }
    }

    void seedTiles_data() { addHardCases({{3'001, 7, 20}, {70'001, 43, 20}, {1'024, 1'000, 20}, {21, 64, 20}}); }
    void seedTiles() {
        const HardCase hard = currentHardCase();
        const std::vector<float> all = hard.dataset->info().fromUser(hard.start);
        const auto some = [&, columns = hard.dataset->info().columns](std::size_t first, std::size_t count) {
            return std::span(all).subspan(first * columns, count * columns);
        };
        const auto sumsOn = [&](Backend& backend) {
            const auto points = backend.load(hard.dataset, m_pacer);
            const auto distances = makeSeedDistances(*points);
            return std::array{distances->tileSums({}, {}, m_pacer), distances->tileSums(some(0, 1), {}, m_pacer),
                              distances->tileSums({}, some(1, 3), m_pacer),
                              distances->tileSums(some(2, 1), some(4, maxSeedCandidates), m_pacer)};
        };
        QVERIFY(sumsOn(*m_gpu) == sumsOn(*m_cpu));
    }

    void farRows_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
        QTest::addColumn<int>("megabytes");
        QTest::newRow("narrow") << 30'001 << 3 << 9 << 0;
        QTest::newRow("sorted") << 1'100'003 << 2 << 64 << 0;
        QTest::newRow("plain") << 30'001 << 1 << 300 << 0;
        QTest::newRow("filtered") << 9'001 << 40 << 70 << 0;
        QTest::newRow("sliced") << 5'001 << 130 << 4'100 << 0;
        QTest::newRow("streamed") << 150'001 << 5 << 20 << 2;
    }
    /// A tenth of the rows, in the middle of the data, lie far out in all directions. Where they have no weight they
    /// draw no centroid after them, and are far in every pass.
    void farRows() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        QFETCH(int, megabytes);
        const auto gpu = openBackendWith(BackendChoice::Cuda, {.deviceBytes = static_cast<std::size_t>(megabytes) << 20,
                                                               .timeline = &m_timeline})
                             .backend;
        Values values = clumps(rows, columns, 5, 1);
        for (int i = rows / 2 * columns; i < (rows / 2 + rows / 10) * columns; ++i)
            values[i] = 1e9 * (Random(2).uniform(i) - 0.5);
        for (const bool weightless : {true, false}) {
            Values weights(weightless ? rows : 0, 1);
            if (weightless) std::fill_n(weights.begin() + rows / 2, rows / 10, 0);
            const auto dataset =
                std::make_shared<const Dataset>(rowsOf({values, static_cast<std::size_t>(columns), weights}), m_pacer);
            Plan plan{{.k = k, .maxIterations = 6}};
            plan.start = clumps(k, columns, 5, 1);
            const auto points = gpu->load(dataset, m_pacer);
            QCOMPARE(points->streamed(), megabytes > 0);
            QVERIFY(outcomeOf(*points, plan) == outcomeOf(*m_cpu->load(dataset, m_pacer), plan));
            QVERIFY(took("far rows"));
        }
    }

    /// The first centroid starts between two groups of rows, near both, and moves to the one that has weight. The
    /// other group is far from then on.
    void rowsBecomeFarWithinABatch() {
        for (const std::size_t columns : {2, 5}) {
            Values values = clumps(5000, columns, 3, 1), weights(5000, 1);
            const double unit = std::ldexp(1, -Dataset(rowsOf({values, columns}), m_pacer).info().units.exponent);
            for (std::size_t row = 0; row < 10; ++row) {
                values[row * columns] = (row % 2 == 0 ? 20'000 : 32'000) * unit;
                weights[row] = static_cast<double>(row % 2);
            }
            const auto dataset = std::make_shared<const Dataset>(rowsOf({values, columns, weights}), m_pacer);
            Plan plan{{.k = 4, .maxIterations = 8}};
            plan.start = clumps(4, columns, 3, 1);
            plan.start[0] = 26'000 * unit;
            QVERIFY(outcomeOf(*m_gpu->load(dataset, m_pacer), plan) == outcomeOf(*m_cpu->load(dataset, m_pacer), plan));
            QVERIFY(took("far rows"));
        }
    }

    /// From the middle of the data on, the filter can rule no centroid out, and its launch would take many times as
    /// long as was planned.
    void theFilterIsAbandonedWithinAPass() {
        if (!hasFilter()) QSKIP("The filter needs compute capability 8.0.");
        constexpr std::size_t rows = 1'000'000, columns = 32, k = 16'384;
        Values values(rows * columns);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = Random(1).uniform(i) + (i / columns > rows * 55 / 100 ? 500 : 0);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, columns}), m_pacer);
        Values centroids(values.begin(), values.begin() + k / 2 * columns);
        centroids.insert(centroids.end(), values.end() - k / 2 * columns, values.end());
        const std::vector<float> start = dataset->info().fromUser(centroids);
        const auto points = m_gpu->load(dataset, m_pacer);
        const auto assignment = makeAssignment(*points, k);
        const ClusterSums first = assignment->assign(start, m_pacer);
        QVERIFY(took("filter abandoned"));
        const std::vector<std::int32_t> labels = widened(assignment->rowLabels(m_pacer));
        QVERIFY(std::ranges::equal(std::span(labels).last(k / 2), std::views::iota(int{k / 2}, int{k})));

        // The plain kernel has the next pass to itself, and must find nothing left to move.
        std::uint64_t moved = 1;
        assignment->iterate(start, {}, [&](const Pass& pass) { return moved = pass.moved, false; }, m_pacer);
        QVERIFY(!took("filter"));
        QCOMPARE(moved, 0U);
        std::vector<std::uint64_t> sizes(k);
        for (const std::int32_t label : labels) ++sizes[label];
        for (int cluster = 0; cluster < int{k}; ++cluster) QCOMPARE(first.weight(cluster), sizes[cluster]);
    }
};

LLOYD_SUITE(FastPathsTest)

} // namespace lloyd::test

#include "fast_paths_test.moc"
