#include "compute/core/random.h"
#include "compute/core/timeline.h"
#include "compute/kmeans/clustering.h"
#include "compute/kmeans/seed_tiles.h"
#include "tests/compute/fixtures.h"
#include "tests/compute/hard_cases.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <ranges>

namespace lloyd::test {

/// The GPU's ways of leaving distances out or sharing them out, against the CPU backend.
class FastPathsTest : public QObject {
    Q_OBJECT

    /// All that can be seen of a run, and the labels that its centroids give afresh.
    auto outcomeOf(const Points& points, const Plan& plan) {
        std::vector<std::tuple<std::vector<float>, std::vector<double>, std::uint64_t>> frames;
        const Clustering result = cluster(points, plan, m_pacer, [&](const Frame& frame) {
            frames.emplace_back(frame.shown->values, frame.sizes, frame.moved);
        });
        const auto afresh = points.makeAssignment(result.centroids->count());
        afresh->relabel(result.centroids->values, m_pacer);
        return std::tuple(frames, result.inertia, widened(result.assignment->rowLabels(m_pacer)),
                          widened(afresh->rowLabels(m_pacer)));
    }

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

    void tensorFilter_data() {
        addHardCases({{77, 5, 17}, {70'001, 40, 64}, {9'001, 17, 300}, {5'003, 128, 1024}, {1'030, 700, 65}});
    }
    void tensorFilter() {
        if (!hasFilter()) QSKIP("The filter needs compute capability 8.0.");
        compareRuns("filter");
    }

    void slices_data() {
        addHardCases({{5'003, 128, 4'200}, {1'030, 2'001, 300}, {77, 16'384, 33}}); // The filter takes only the first.
    }
    void slices() { compareRuns("slices"); }

    void seedTiles_data() { addHardCases({{3'001, 7, 20}, {70'001, 43, 20}, {1'024, 1'000, 20}, {21, 64, 20}}); }
    void seedTiles() {
        const HardCase hard = currentHardCase();
        const std::vector<float> all = hard.dataset->info().fromUser(hard.start);
        const auto some = [&, columns = hard.dataset->info().columns](std::size_t first, std::size_t count) {
            return std::span(all).subspan(first * columns, count * columns);
        };
        const auto sumsOn = [&](Backend& backend) {
            const auto points = backend.load(hard.dataset, m_pacer);
            const auto distances = points->makeSeedDistances();
            return std::array{distances->tileSums({}, {}, m_pacer), distances->tileSums(some(0, 1), {}, m_pacer),
                              distances->tileSums({}, some(1, 3), m_pacer),
                              distances->tileSums(some(2, 1), some(4, maxSeedCandidates), m_pacer)};
        };
        QVERIFY(sumsOn(*m_gpu) == sumsOn(*m_cpu));
    }

    /// Groups this far apart leave the filter unable to tell the centroids within one apart.
    void aLongPassTriesTheFilterFirst() {
        if (!hasFilter()) QSKIP("The filter needs compute capability 8.0.");
        constexpr std::size_t rows = 60'000, columns = 128, k = 16'384;
        for (const double apart : {0, 3000}) {
            Values values(rows * columns);
            for (std::size_t i = 0; i < values.size(); ++i)
                values[i] = Random(1).uniform(i) + apart * static_cast<double>(i / columns % 3);
            const auto points =
                m_gpu->load(std::make_shared<const Dataset>(rowsOf({values, columns}), m_pacer), m_pacer);
            const auto assignment = points->makeAssignment(k);
            assignment->relabel(points->info().fromUser(std::span(values).last(k * columns)), m_pacer);
            const std::vector<std::int32_t> labels = widened(assignment->rowLabels(m_pacer));
            QVERIFY(std::ranges::equal(std::span(labels).last(k), std::views::iota(0, int{k})));
            QCOMPARE(took("filter"), apart == 0);
        }
    }
};

LLOYD_SUITE(FastPathsTest)

} // namespace lloyd::test

#include "fast_paths_test.moc"
