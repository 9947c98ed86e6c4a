#include "compute/core/random.h"
#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/cpu/rounded_search.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/compute/hard_cases.h"
#include "tests/support/suites.h"

#include <QScopeGuard>
#include <QTest>
#include <hwy/targets.h>

#include <numeric>

namespace lloyd::test {

/// The CPU's search of wide rows, against the plain search.
class RoundedSearchTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend;
    Pacer m_pacer;

    static void compare(const PointsView& points, std::span<const float> centroids, LabelsView found) {
        const Labels expected(points.stride, static_cast<int>(centroids.size() / points.columns));
        cpu::nearestCentroids(points, 0, points.rows, centroids, expected.view());
        for (std::size_t row = 0; row < points.rows; ++row) QCOMPARE(found[row], expected[row]);
    }

    static std::vector<float> firstRows(const PointsView& points, int count) {
        std::vector<std::size_t> rows(count);
        std::iota(rows.begin(), rows.end(), 0);
        return rowsAt(points, rows);
    }

    /// The assignment gives the search up where it is too coarse, so a search that goes on runs beside it.
    void followRun(const HardCase& hard, int passes) {
        const auto points = m_cpu->load(hard.dataset, m_pacer);
        const PointsView view = hard.dataset->view();
        QVERIFY(cpu::RoundedSearch::suits(view, hard.k));
        const auto assignment = makeAssignment(*points, hard.k);
        cpu::RoundedSearch search(view, hard.k, m_pacer);
        std::vector<float> centroids = points->info().fromUser(hard.start);
        for (int pass = 0; pass < passes && !QTest::currentTestFailed(); ++pass) {
            const ClusterSums sums = assignment->assign(centroids, m_pacer);
            compare(view, centroids, assignment->view());
            compare(view, centroids, search.search(centroids, m_pacer));
            centroids = sums.means(centroids, 0, m_pacer);
        }
    }

private Q_SLOTS:
    void followsARun_data() { addHardCases({{3001, 48, 24}, {2003, 131, 70}, {2500, 49, 300}, {33, 700, 33}}); }
    void followsARun() { followRun(currentHardCase(), 12); }

    void worksWithEveryInstructionSet_data() { addHardCases({{1001, 51, 70}}); }
    void worksWithEveryInstructionSet() {
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
            followRun(currentHardCase(), 4);
        }
    }

    /// Two centroids that move in step along the line that the rows lie on use up bounds as fast as anything can.
    void seesEveryRowThatABoundaryCrosses_data() {
        QTest::addColumn<float>("step");
        for (const float step : {1e-2F, 1e-4F, 1e-6F}) QTest::addRow("%g", double{step}) << step;
    }
    void seesEveryRowThatABoundaryCrosses() {
        QFETCH(float, step);
        constexpr std::size_t rows = 4000, columns = 64;
        Values values;
        for (std::size_t row = 0; row < rows; ++row)
            values.insert(values.end(), columns, std::pow(static_cast<double>(row) / 2000 - 1, 3));
        const Dataset dataset(rowsOf({values, columns}), m_pacer);
        cpu::RoundedSearch search(dataset.view(), 2, m_pacer);
        for (int pass = -30; pass < 30 && !QTest::currentTestFailed(); ++pass) {
            std::vector<float> centroids(columns, static_cast<float>(pass) * step - 1);
            centroids.resize(2 * columns, static_cast<float>(pass) * step + 1);
            compare(dataset.view(), centroids, search.search(centroids, m_pacer));
        }
    }

    /// The centroids leave the range of the integers, each at its own pace, go as far as far points lie, and come back.
    void followsCentroidsOutAndBack() {
        constexpr std::size_t columns = 50;
        constexpr int k = 40;
        const Values values = clumps(1500, columns, k, 1);
        const Dataset dataset(rowsOf({values, columns}), m_pacer);
        const std::vector<float> start = firstRows(dataset.view(), k);
        cpu::RoundedSearch search(dataset.view(), k, m_pacer);
        for (const double stretch : {0.0, 0.1, 0.3, 0.5, 1.0, 2.0, 5.0, 1e5, 5.0, 1.0, 0.5, 0.3, 0.0}) {
            std::vector<float> centroids = start;
            for (std::size_t i = 0; i < centroids.size(); ++i)
                centroids[i] *= static_cast<float>(1 + stretch * (0.2 + Random(0).uniform(i / columns)));
            compare(dataset.view(), centroids, search.search(centroids, m_pacer));
        }
    }

    void isTooCoarseOnlyWhereGroupsLieFarApart_data() {
        QTest::addColumn<double>("gap");
        QTest::addColumn<bool>("tooCoarse");
        QTest::newRow("near") << 1.0 << false;
        QTest::newRow("far") << 3000.0 << true;
    }
    void isTooCoarseOnlyWhereGroupsLieFarApart() {
        QFETCH(double, gap);
        QFETCH(bool, tooCoarse);
        constexpr std::size_t columns = 64;
        Values values(2000 * columns);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = Random(0).uniform(i) + gap * static_cast<double>(i / columns % 3);
        const Dataset dataset(rowsOf({values, columns}), m_pacer);
        cpu::RoundedSearch search(dataset.view(), 60, m_pacer);
        search.search(firstRows(dataset.view(), 60), m_pacer);
        QCOMPARE(search.isTooCoarse(), tooCoarse);
    }
};

LLOYD_SUITE(RoundedSearchTest)

} // namespace lloyd::test

#include "rounded_search_test.moc"
