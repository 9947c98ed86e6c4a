#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/effort.h"
#include "compute/methods/kmeans/steps.h"
#include "tests/compute/fixtures.h"
#include "tests/compute/methods/kmeans/plain_lloyd.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <set>

namespace lloyd::test {

class RefineTest : public BackendSuite {
    Q_OBJECT

private Q_SLOTS:
    void reachesTheReferenceFromEverySeed_data() { addPointSets(); }
    void reachesTheReferenceFromEverySeed() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(double, sse);
        const QString name = QTest::currentDataTag();
        const auto points = load(rowsOf({pointFile(name + ".txt"), 2}));
        Plan plan;
        plan.k = static_cast<int>(pointFile(name + ".centroids.txt").size() / 2);
        plan.refine = true;
        for (plan.seed = 0; plan.seed < 30; ++plan.seed)
            QCOMPARE_LE(cluster(*points, plan, pacer).inertia / sse, 1.001);
    }

    void aLimitOnBreathsEndsTheSameCourseEarly() {
        const auto points = load(rowsOf({clumps(1500, 2, 20, 9), 2}));
        Plan plan{{.k = 60, .seeding = Seeding::Random, .refine = true}};
        const double whole = cluster(*points, plan, pacer).inertia;
        plan.breaths = 1;
        int kept = 0;
        const auto count = [&](const Frame& frame) { kept += frame.step == &steps::add; };
        QCOMPARE_GT(cluster(*points, plan, pacer, count).inertia, whole);
        QCOMPARE(kept, 1);
        plan.breaths = 500;
        QCOMPARE(cluster(*points, plan, pacer).inertia, whole);
    }

    void effortFallsAsTheWorkGrows() {
        PointsInfo table;
        table.columns = 20;
        table.rows = 1000;
        QCOMPARE(effortFor(table, 8).restarts, 10);
        QCOMPARE_LT(effortFor(table, 500).breaths, effortFor(table, 8).breaths);
        table.rows = 2'000'000'000;
        QCOMPARE(effortFor(table, 65'535).restarts, 1);
        QCOMPARE(effortFor(table, 65'535).breaths, 8);
    }

    void movesACentroidToWhereItIsNeeded() {
        // Two centroids share the group at 0, and one lies between those at 100 and 110.
        Options options{.k = 3, .start = {0, 1, 105}};
        const Values values{0, 0, 1, 1, 100, 101, 110, 111};
        QCOMPARE(fitHere(values, 1, options).inertia, 101.0);
        options.refine = true;
        QCOMPARE(fitHere(values, 1, options).inertia, 2.0);
    }

    void soundClustersKeepTheirIds() {
        const auto points = load(rowsOf({Values{0, 0, 1, 1, 100, 101, 110, 111, 500, 501, 503, 900, 902, 903}, 1}));
        Plan plan;
        plan.k = 5;
        plan.start = {0, 1, 105, 501, 902};
        plan.refine = true;
        for (plan.seed = 0; plan.seed < 10; ++plan.seed) {
            const Clustering result = cluster(*points, plan, pacer);
            const Values centroids = points->info().toUser(result.centroids->centers);
            for (std::size_t i = 0; i < centroids.size(); ++i)
                if (centroids[i] > 400) QCOMPARE(result.centroids->ids[i], centroids[i] < 800 ? 3 : 4);
        }
    }

    void endsConvergedAndNeverWorse_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
        QTest::newRow("k=1") << 200 << 2 << 1;
        QTest::newRow("k one short of the points") << 9 << 2 << 8;
        QTest::newRow("k equal to the points") << 9 << 2 << 9;
        QTest::newRow("more clusters than groups") << 800 << 3 << 30;
        QTest::newRow("wide") << 600 << 20 << 7;
    }
    void endsConvergedAndNeverWorse() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        const Values values = clumps(rows, columns, 10, 2);
        Options options{.k = k, .seeding = Seeding::Random};
        const double plain = fitHere(values, columns, options).inertia;
        options.refine = true;
        const Result refined = fitHere(values, columns, options);
        QCOMPARE_LE(refined.inertia, plain);
        QVERIFY(refined.converged);
        QCOMPARE(std::ssize(refined.sizes), k);
        options.start = refined.model.centroids;
        QVERIFY(plainLloyd(values, columns, options).labels == refined.labels);
    }

    void framesGoOnFromTheRun() {
        const auto points = load(rowsOf({clumps(1500, 2, 20, 9), 2}));
        Plan plan;
        plan.k = 20;
        plan.seeding = Seeding::Random;
        plan.refine = true;
        plan.locked = {0, 0};
        std::vector<Frame> frames;
        const Clustering result = cluster(*points, plan, pacer, [&](const Frame& frame) { frames.push_back(frame); });

        QVERIFY(std::ranges::is_sorted(frames, {}, &Frame::iteration));
        QCOMPARE_GT(std::ranges::count(frames, &steps::add, &Frame::step), 0);
        for (std::size_t i = 1; i < frames.size(); ++i) {
            const std::vector<int>& ids = frames[i].shown->ids;
            QCOMPARE(std::set(ids.begin(), ids.end()).size(), ids.size());
            QCOMPARE(ids.size() > frames[i - 1].shown->ids.size(), frames[i].step == &steps::add);
            QCOMPARE(ids.size() < frames[i - 1].shown->ids.size(), frames[i].step == &steps::remove);
            QVERIFY(frames[i].step != &steps::assign || frames[i - 1].step != &steps::assign);
        }
        QCOMPARE(frames.back().iteration, result.iterations);
        QCOMPARE(std::ranges::count(frames, &steps::assign, &Frame::step), result.iterations);
        QVERIFY(frames.back().shown->centers == result.centroids->centers);
        QCOMPARE(points->info().toUser(result.centroids->centers).at(1), 0.0);
    }
};

LLOYD_SUITE(RefineTest)

} // namespace lloyd::test

#include "refine_test.moc"
