#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/steps.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

namespace lloyd::test {

class FramesTest : public BackendSuite {
    Q_OBJECT

    struct Run {
        Clustering result;
        std::vector<Frame> frames;
    };

    Run record(const Points& points, const Plan& plan) {
        Run run;
        run.result = cluster(points, plan, pacer, [&](Frame frame) { run.frames.push_back(std::move(frame)); });
        return run;
    }

private Q_SLOTS:
    void framesDescribeTheirLabels_data() {
        QTest::addColumn<int>("columns");
        QTest::addColumn<double>("outlier");
        QTest::addColumn<int>("restarts");
        QTest::newRow("narrow") << 2 << 0.0 << 1;
        QTest::newRow("wide") << 6 << 0.0 << 1;
        QTest::newRow("outlier") << 2 << 1e12 << 1;
        QTest::newRow("restarts") << 3 << 0.0 << 4;
    }
    void framesDescribeTheirLabels() {
        QFETCH(int, columns);
        QFETCH(double, outlier);
        QFETCH(int, restarts);
        Values values = clumps(2000, columns, 4, 1);
        values[0] = outlier;
        const auto points = load(rowsOf({values, static_cast<std::size_t>(columns)}));
        const Run run = record(*points, {{.k = 7, .restarts = restarts}});
        QCOMPARE(std::ssize(run.frames), 2 * run.result.iterations);
        QCOMPARE(run.frames.front().step, &steps::seed);
        QCOMPARE(run.frames.back().shown, run.result.centroids);
        QCOMPARE(run.frames.back().shown->labelsAt(*points, std::array<std::size_t, 3>{1, 5, 9}, pacer).size(), 3U);

        const auto assignment = makeAssignment(*points, 7);
        std::vector<std::int32_t> before(2000, -1);
        for (int index = 1; index < std::ssize(run.frames); ++index) {
            const Frame& frame = run.frames[index];
            QCOMPARE(frame.step, index % 2 == 1 ? &steps::assign : &steps::update);
            QCOMPARE(frame.iteration, (index + 1) / 2);
            assignment->relabel(frame.labelledBy->centers, pacer);
            const std::vector<std::int32_t> labels = widened(assignment->rowLabels(pacer));
            Values sizes(7);
            std::uint64_t moved = 0;
            for (std::size_t row = 0; row < labels.size(); ++row) {
                ++sizes[labels[row]];
                moved += labels[row] != before[row];
            }
            before = labels;
            QCOMPARE(frame.sizes, sizes);
            QCOMPARE(frame.moved, moved);
            const double inertia =
                points->info().inertiaToUser(totalOf(assignment->inertia(frame.shown->centers, pacer)));
            QCOMPARE_LE(std::abs(frame.objective / inertia - 1), 1e-6);
            QCOMPARE(frame.milliseconds > 0, frame.step == &steps::assign);
        }
    }

    void repairHasItsOwnFrame() {
        const auto points = load(rowsOf({Values{0, 1, 2, 10, 14}, 1}));
        const Run run = record(*points, {{.k = 3, .start = {1, 11, 100}}});
        QCOMPARE(run.frames.at(1).sizes, (Values{3, 2, 0}));
        QCOMPARE(run.frames.at(2).step, &steps::repair);
        QCOMPARE(run.frames.at(2).sizes, (Values{3, 1, 1}));
    }

    void benchmarkMakesEveryUpdate() {
        const auto points = load(rowsOf({clumps(500, 3, 2, 1), 3}));
        Plan plan{{.k = 2, .maxIterations = 90}};
        QCOMPARE_LT(record(*points, plan).result.updates, 10);
        plan.stopEarly = false;
        QCOMPARE(record(*points, plan).result.updates, 90);
    }

    void lockedCentroidsStayPut_data() {
        QTest::addColumn<int>("columns");
        for (const int columns : {3, 5}) QTest::addRow("%d columns", columns) << columns;
    }
    void lockedCentroidsStayPut() {
        QFETCH(int, columns);
        const auto points = load(rowsOf({clumps(900, columns, 5, 3), static_cast<std::size_t>(columns)}));
        Plan plan{{.k = 6}};
        plan.locked.resize(columns, 0);
        plan.locked.resize(2 * columns, 4096); // The second is so far out that it stays empty.
        const Run run = record(*points, plan);
        Values centroids = points->info().toUser(run.result.centroids->centers);
        centroids.resize(2 * columns);
        QCOMPARE(centroids, plan.locked);
        QCOMPARE(run.result.sizes.size(), 6U);
        QCOMPARE(run.result.sizes[1], 0.0);
        QVERIFY(run.result.converged);
    }

    void cancelsInEveryPhase_data() {
        QTest::addColumn<int>("phase");
        QTest::newRow("preparation") << static_cast<int>(Phase::Preparation);
        QTest::newRow("seeding") << static_cast<int>(Phase::Seeding);
        QTest::newRow("iterations") << static_cast<int>(Phase::Iterations);
    }
    void cancelsInEveryPhase() {
        QFETCH(int, phase);
        int refusals = 0;
        const auto refuse = [&](const Progress& progress) {
            return static_cast<int>(progress.phase) != phase || ++refusals == 0;
        };
        const Values values = clumps(5000, 3, 9, 1);
        QVERIFY_THROWS_EXCEPTION(Cancelled, fit({values, 3}, {.k = 9, .execution = {currentBackend()}}, refuse));
        QCOMPARE(refusals, 1);
    }

    void otherWorkMayInterruptARun() {
        const auto points = load(rowsOf({clumps(30'000, 3, 9, 1), 3}));
        const Plan plan{{.k = 12}};
        const Clustering alone = cluster(*points, plan, pacer);
        int interruptions = 0;
        Pacer interrupting([&](const Progress&) {
            if (interruptions++ % 8 == 0) cluster(*points, {{.k = 3, .maxIterations = 2}}, pacer);
            return true;
        });
        const Clustering interrupted = cluster(*points, plan, interrupting);
        QCOMPARE_GT(interruptions, 8);
        QVERIFY(interrupted.centroids->centers == alone.centroids->centers);
    }
};

LLOYD_SUITE(FramesTest)

} // namespace lloyd::test

#include "frames_test.moc"
