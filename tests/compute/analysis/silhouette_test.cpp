#include "compute/analysis/silhouette.h"
#include "compute/data/row_filters.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <numeric>

namespace lloyd::test {

/// Each point's silhouette, against the definition in double and against the CPU backend's bits.
class SilhouetteTest : public BackendSuite {
    Q_OBJECT

    /// The clusters around the first `k` rows.
    static std::shared_ptr<const Centroids> aroundFirst(const Points& points, std::size_t k) {
        std::vector<std::size_t> rows(k);
        std::iota(rows.begin(), rows.end(), 0);
        return numbered(points.rows(rows), points.info());
    }

    Values scoresOf(const Points& points, std::size_t k, bool byCosine) {
        const Silhouette silhouette(points, 0, pacer, byCosine);
        return silhouette.valuesFor(*aroundFirst(points, k), pacer).value_or(PointSilhouettes()).values;
    }

    /// Cluster after cluster, as `PointSilhouettes` has them.
    Values byDefinition(const Points& points, std::size_t k, bool byCosine) {
        const PointsView& view = *points.onHost();
        const Labels labels = aroundFirst(points, k)->rowLabels(points, pacer);
        std::vector<Values> scores(k);
        Values sizes(k), all;
        for (std::size_t row = 0; row < view.rows; ++row) ++sizes[labels[row]];
        for (std::size_t row = 0; row < view.rows; ++row) {
            Values sums(k);
            for (std::size_t other = 0; other < view.rows; ++other) {
                const double square = view.preciseDistance(row, [&](int j) { return view.at(other, j); });
                sums[labels[other]] += byCosine ? square / 2 : std::sqrt(square);
            }
            const auto own = static_cast<std::size_t>(labels[row]);
            double b = INFINITY;
            for (std::size_t c = 0; c < k; ++c)
                if (c != own && sizes[c] > 0) b = std::min(b, sums[c] / sizes[c]);
            const double a = sums[own] / (sizes[own] - 1);
            scores[own].push_back(sizes[own] > 1 ? (b - a) / std::max(a, b) : 0);
        }
        for (const Values& some : scores) all.insert(all.end(), some.begin(), some.end());
        return all;
    }

    std::shared_ptr<const Dataset> datasetOf(const Values& values, std::size_t columns, bool byCosine) {
        const RowSource rows = rowsOf({values, columns});
        return std::make_shared<const Dataset>(byCosine ? unitRows(rows) : rows, pacer);
    }

    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend;

private Q_SLOTS:
    void followsTheDefinition_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
        QTest::addColumn<bool>("byCosine");
        QTest::newRow("one column") << 700 << 1 << 3 << false;
        QTest::newRow("two columns") << 1031 << 2 << 2 << false;
        QTest::newRow("odd and wide") << 300 << 77 << 5 << false;
        QTest::newRow("tiny clusters") << 500 << 16 << 300 << false;
        QTest::newRow("cosine") << 600 << 9 << 4 << true;
        QTest::newRow("cosine, tiny clusters") << 400 << 12 << 250 << true;
    }
    void followsTheDefinition() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        QFETCH(bool, byCosine);
        const auto dataset = datasetOf(clumps(rows, columns, 6, 1), columns, byCosine);
        const auto onCpu = m_cpu->load(dataset, pacer);
        const Values found = scoresOf(*backend->load(dataset, pacer), k, byCosine);
        const Values expected = byDefinition(*onCpu, k, byCosine);
        QCOMPARE(found.size(), expected.size());
        for (std::size_t i = 0; i < found.size(); ++i) QCOMPARE_LT(std::abs(found[i] - expected[i]), 3e-6);
        QVERIFY(found == scoresOf(*onCpu, k, byCosine));
    }

    void duplicatesAndTinyDistancesKeepTheirBits() {
        Values values = clumps(900, 3, 4, 2);
        // A third of the rows are so near the median that their squares are among the least numbers of float32.
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] =
                i / 3 % 3 == 0 ? values[i] * 0x1p-70 : (i / 3 % 3 == 1 ? 1 : -1) * std::ceil(std::abs(values[i]));
        const auto dataset = datasetOf(values, 3, false);
        const Values found = scoresOf(*backend->load(dataset, pacer), 5, false);
        QCOMPARE(found.size(), 900U);
        QVERIFY(std::ranges::all_of(found, [](double value) { return std::abs(value) <= 1; }));
        QVERIFY(found == scoresOf(*m_cpu->load(dataset, pacer), 5, false));
    }

    void anImageCountsItsPixels() {
        const std::vector<Argb> pixels = noisyImage(60, 40, false);
        const Values found = scoresOf(*backend->loadImage(pixels, pacer), 7, false);
        QCOMPARE(found.size(), pixels.size());
        QVERIFY(found == scoresOf(*m_cpu->loadImage(pixels, pacer), 7, false));
    }

    void streamedPointsGoThroughInBands() {
        if (currentBackend() == BackendChoice::Cpu) QSKIP("Only a GPU streams its points.");
        const auto small = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 2 << 20}).backend;
        for (const bool byCosine : {false, true}) {
            const auto dataset = datasetOf(clumps(15'001, 40, 6, 3), 40, byCosine);
            const auto points = small->load(dataset, pacer), onCpu = m_cpu->load(dataset, pacer);
            QVERIFY(points->streamed());
            const Silhouette all(*onCpu, 0, pacer, byCosine, Silhouette::Wait::Any);
            const auto expected = all.valuesFor(*aroundFirst(*onCpu, 9), pacer).value_or(PointSilhouettes());
            QCOMPARE(expected.values.size(), 15'001U);
            QVERIFY(scoresOf(*points, 9, byCosine) == expected.values);
        }
    }

    void aGpuTakesMorePoints() {
        const auto points = load(rowsOf({clumps(200'000, 2, 3, 4), 2}));
        const auto used = [&](Silhouette::Wait wait) {
            return Silhouette(*points, 0, pacer, false, wait).pointsUsed();
        };
        QCOMPARE(used(Silhouette::Wait::Any), 200'000U);
        QCOMPARE(used(Silhouette::Wait::Seconds), currentBackend() == BackendChoice::Cpu ? 32'000U : 200'000U);
        QCOMPARE(used(Silhouette::Wait::Moment) > 100'000, currentBackend() != BackendChoice::Cpu);
    }
};

LLOYD_SUITE(SilhouetteTest)

} // namespace lloyd::test

#include "silhouette_test.moc"
