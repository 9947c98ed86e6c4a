#include "compute/core/random.h"
#include "compute/core/timeline.h"
#include "compute/kmeans/clustering.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <algorithm>

namespace lloyd::test {

/// The GPU's ways of leaving distances out, against the CPU backend, which computes them all.
class FastPathsTest : public QObject {
    Q_OBJECT

    enum Kind { Clumps, Noise, Lattice, NearTies, Outliers, FarGroups, OneColumn, Weighted, KindCount };

    static Values dataOf(Kind kind, std::size_t rows, std::size_t columns, int k) {
        Values values = clumps(rows, columns, k, kind);
        const Random random(kind);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::size_t row = i / columns;
            const double noise = random.uniform(i);
            if (kind == Noise) values[i] = noise;
            // Whole numbers make exact ties, and a hair on top of them ties that only the last bits break.
            if (kind == Lattice || kind == NearTies) values[i] = std::floor(noise * (columns > 4 ? 2 : 21));
            if (kind == NearTies) values[i] += std::ldexp(random.uniform(values.size() + i), -21);
            if (kind == Outliers && row % 997 == 5) values[i] *= std::pow(10, row % 9);
            if (kind == FarGroups) values[i] = noise + 3000 * static_cast<double>(row % 2);
            if (kind == OneColumn) values[i] = noise * (i % columns == 1 ? 1e4 : 1);
        }
        return values;
    }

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

    bool took(const char* path) {
        return std::ranges::count(std::exchange(m_timeline.spans, {}), path, &Span::name) > 0;
    }

    static void addShapes(std::initializer_list<std::array<int, 3>> shapes) {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
        constexpr std::array<const char*, KindCount> names{"clumps",   "noise",      "lattice",    "near ties",
                                                           "outliers", "far groups", "one column", "weighted"};
        for (const auto& [rows, columns, k] : shapes)
            for (int kind = 0; kind < KindCount; ++kind)
                QTest::addRow("%s %dx%d k=%d", names.at(kind), rows, columns, k) << kind << rows << columns << k;
    }

    void compareRuns(const char* path) {
        QFETCH(int, kind);
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        const Values values = dataOf(static_cast<Kind>(kind), rows, columns, k);
        Values weights(kind == Weighted ? rows : 0);
        for (std::size_t row = 0; row < weights.size(); ++row) weights[row] = static_cast<double>(row % 5);
        const auto dataset =
            std::make_shared<const Dataset>(rowsOf({values, static_cast<std::size_t>(columns), weights}), m_pacer);
        // With a tolerance, a run takes several batches and throws passes away.
        Plan plan{{.k = k, .maxIterations = 7, .tolerance = kind % 2 == 0 ? 0 : 0.02}};
        plan.start.assign(values.begin(), values.begin() + std::ptrdiff_t{k} * columns);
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

    void sortedTiles_data() { addShapes({{270'001, 2, 256}, {2'200'003, 3, 33}, {400'070, 4, 200}}); }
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
        addShapes({{77, 5, 17}, {70'001, 40, 64}, {9'001, 17, 300}, {5'003, 128, 1024}, {1'030, 700, 65}});
    }
    void tensorFilter() {
        const std::string details = m_gpu->details();
        if (details.find("capability 7.") != std::string::npos) QSKIP("The filter needs compute capability 8.0.");
        compareRuns("filter");
    }
};

LLOYD_SUITE(FastPathsTest)

} // namespace lloyd::test

#include "fast_paths_test.moc"
