#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/methods/kmeans/cpu/sliced_search.h"
#include "compute/open_backend.h"
#include "tests/compute/hard_cases.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

namespace lloyd::test {

/// The CPU backend's passes that leave rows out or go in slices, against a plain first pass.
class MoveFinderTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend;
    Pacer m_pacer;

    ClusterSums assignAndCompare(const Points& points, Assignment& kept, const std::vector<float>& centroids, int k) {
        const auto fresh = makeAssignment(points, k);
        const ClusterSums expected = fresh->assign(centroids, m_pacer);
        ClusterSums sums = kept.assign(centroids, m_pacer);
        [&] {
            QVERIFY(widened(kept.rowLabels(m_pacer)) == widened(fresh->rowLabels(m_pacer)));
            QVERIFY(std::ranges::equal(sums.words(), expected.words()));
        }();
        return sums;
    }

private Q_SLOTS:
    void followsARun_data() {
        addHardCases({{20'001, 2, 5}, {20'003, 3, 40}, {9'001, 4, 300}, {5'003, 17, 30}, {300, 1, 1}});
    }
    void followsARun() {
        const auto [dataset, start, k, kind] = currentHardCase();
        const auto points = m_cpu->load(dataset, m_pacer);
        const auto kept = makeAssignment(*points, k);
        std::vector<float> centroids = points->info().fromUser(start);
        for (int pass = 0; pass < 25 && !QTest::currentTestFailed(); ++pass)
            centroids = assignAndCompare(*points, *kept, centroids, k).means(centroids, 0, m_pacer);
    }

    void slicesFindWhatOneSearchFinds_data() { addHardCases({{1003, 1300, 900}}); }
    void slicesFindWhatOneSearchFinds() {
        const auto [dataset, start, k, kind] = currentHardCase();
        const PointsView points = dataset->view();
        std::vector<float> centroids = dataset->info().fromUser(start);
        // The last centroid, in the second slice, ties with the first.
        std::copy_n(centroids.begin(), points.columns, centroids.end() - points.columns);
        const Labels expected(points.stride, k), found(points.rows, k);
        cpu::nearestCentroids(points, 0, points.rows, centroids, expected.view());
        cpu::searchInSlices(points, centroids, found.view(), m_pacer);
        for (std::size_t row = 0; row < points.rows; ++row) QCOMPARE(found[row], expected[row]);
    }

    /// One centroid comes in from beyond the horizon of all the others, which stand still.
    void seesACentroidArrive() {
        std::vector<double> values(40'000);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i) / 20'000 - 1;
        const auto points = m_cpu->load(std::make_shared<const Dataset>(rowsOf({values, 1}), m_pacer), m_pacer);
        const float end = points->rows(std::vector<std::size_t>{0}).front();
        std::vector<float> centroids(40);
        for (std::size_t c = 0; c < centroids.size(); ++c) centroids[c] = end * (1 - static_cast<float>(c) / 20);
        const auto kept = makeAssignment(*points, 40);
        for (int pass = 0; pass < 100 && !QTest::currentTestFailed(); ++pass) {
            centroids[0] = end * (1.3F - 0.007F * static_cast<float>(pass));
            assignAndCompare(*points, *kept, centroids, 40);
        }
    }

    /// Two centroids that move in step along a line use up a lead as fast as anything can.
    void seesEveryRowThatABoundaryCrosses_data() {
        QTest::addColumn<float>("step");
        for (const float step : {1e-2F, 1e-4F, 1e-7F}) QTest::addRow("%g", double{step}) << step;
    }
    void seesEveryRowThatABoundaryCrosses() {
        QFETCH(float, step);
        std::vector<double> values(40'000);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::pow(static_cast<double>(i) / 20'000 - 1, 3);
        const auto points = m_cpu->load(std::make_shared<const Dataset>(rowsOf({values, 1}), m_pacer), m_pacer);
        const auto kept = makeAssignment(*points, 2);
        for (int pass = -30; pass < 30 && !QTest::currentTestFailed(); ++pass) {
            const float middle = static_cast<float>(pass) * step;
            assignAndCompare(*points, *kept, {middle - 1, middle + 1}, 2);
        }
    }
};

LLOYD_SUITE(MoveFinderTest)

} // namespace lloyd::test

#include "move_finder_test.moc"
