#include "tests/compute/fixtures.h"
#include "tests/compute/methods/kmeans/plain_lloyd.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <algorithm>

namespace lloyd::test {

class KnownAnswersTest : public BackendSuite {
    Q_OBJECT

    static Values sorted(Values values) {
        std::ranges::sort(values);
        return values;
    }

private Q_SLOTS:
    void reachesReference_data() { addPointSets(); }
    void reachesReference() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(double, sse);
        QFETCH(int, passes);
        const QString name = QTest::currentDataTag();
        const Values start = pointFile(name + ".centroids.txt");
        const Result result =
            fitHere(pointFile(name + ".txt"), 2, {.k = static_cast<int>(start.size() / 2), .start = start});
        QCOMPARE_LE(std::abs(result.inertia / sse - 1), 1e-6);
        QCOMPARE(result.iterations, passes);
        QVERIFY(result.converged);
        QVERIFY(result.notes.empty());
    }

    void emptyClusterTakesFarthestPoint() {
        const Result result = fitHere({0, 1, 2, 10, 14}, 1, {.k = 3, .start = {1, 11, 100}});
        QCOMPARE(result.model.centroids, (Values{1, 10, 14}));
        QCOMPARE(result.inertia, 2.0);
    }

    void emptyClusterTakesDuplicatesButNoClustersLast() {
        // 50 is the farthest from its centroid, but all that its cluster has. Both 6s come next.
        const Result result = fitHere({0, 1, 6, 6, 50, 50}, 1, {.k = 3, .start = {1, 70, 900}, .maxIterations = 1});
        QCOMPARE(result.model.centroids, (Values{0.5, 50, 6}));
    }

    void fewerDistinctPointsThanK_data() {
        QTest::addColumn<bool>("random");
        QTest::addColumn<Values>("start");
        QTest::addColumn<int>("maxIterations");
        QTest::newRow("k-means++") << false << Values{} << 300;
        QTest::newRow("random") << true << Values{} << 300;
        QTest::newRow("given start") << false << Values{0, 2, 3, 9} << 300;
        QTest::newRow("given start, stopped short") << false << Values{0, 2, 3, 9} << 1;
    }
    void fewerDistinctPointsThanK() {
        QFETCH(bool, random);
        QFETCH(Values, start);
        QFETCH(int, maxIterations);
        const Seeding seeding = random ? Seeding::Random : Seeding::KMeansPlusPlus;
        const Result result = fitHere({1, 1, 1, 5, 5, 5}, 1,
                                      {.k = 4, .seeding = seeding, .start = start, .maxIterations = maxIterations});
        QCOMPARE(sorted(result.model.centroids), (Values{1, 5}));
        QCOMPARE(result.sizes, (Values{3, 3}));
        QCOMPARE(result.model.centroids[result.labels[5]], 5.0);
        QCOMPARE(result.inertia, 0.0);
        QCOMPARE(result.notes.size(), 1U);
        QVERIFY(QString::fromStdString(result.notes[0]).contains("only 2 distinct points"));
    }

    void inertiaBelongsToReturnedCentroids() {
        const Result result = fitHere({0, 1, 2, 3, 4, 5, 6, 20}, 1, {.k = 2, .start = {0, 1}, .maxIterations = 1});
        QCOMPARE_LE(std::abs(result.inertia / 217.387755 - 1), 1e-6);
        QCOMPARE(result.iterations, 1);
        QVERIFY(!result.converged);
    }

    void closePointsFarFromTheOriginStayApart() {
        const Values values{-1e5, -1e5 + 1, 1e5, 1e5 + 1, 1e5 + 10, 1e5 + 11};
        QCOMPARE(fitHere(values, 1, {.k = 3, .start = {-1e5, 1e5, 1e5 + 10}}).inertia, 1.5);
    }

    void timestampsKeepTheirDigits() {
        const Result result = fitHere({1.7e9, 1.7e9 + 1, 1.7e9 + 10, 1.7e9 + 11}, 1, {.k = 2});
        QVERIFY(sorted(result.model.centroids) == (Values{1.7e9 + 0.5, 1.7e9 + 10.5}));
    }

    void pointWithoutWeightAttractsNothing() {
        const Result result = fitHere({0, 4, 1000}, 1, {.k = 2, .start = {2, 100}}, {5, 5, 0});
        QCOMPARE(sorted(result.model.centroids), (Values{0, 4}));
        QCOMPARE(result.sizes, (Values{5, 5}));
    }

    void farValuesLeaveTheRestAsInFloat64_data() {
        QTest::addColumn<double>("outlier");
        QTest::addColumn<double>("lastStart");
        QTest::addColumn<int>("rows");
        QTest::newRow("outlier at 1e9") << 1e9 << 1e9 << 300;
        QTest::newRow("outlier at 1e12") << 1e12 << 1e12 << 300;
        QTest::newRow("outlier at 1e12 that no sample sees") << 1e12 << 1e12 << 60'000;
        QTest::newRow("start at 1e9") << 0.0 << 1e9 << 300;
        QTest::newRow("start at 1e15") << 0.0 << 1e15 << 300;
    }
    void farValuesLeaveTheRestAsInFloat64() {
        QFETCH(double, outlier);
        QFETCH(double, lastStart);
        QFETCH(int, rows);
        Values values = clumps(rows, 2, 3, 11);
        for (double& value : values) value /= 3.7;
        Options options{.k = 4, .start = {values.begin(), values.begin() + 6}};
        options.start.insert(options.start.end(), {lastStart, lastStart});
        values.insert(values.end(), {outlier, outlier});

        const Result result = fitHere(values, 2, options);
        compareWithOracle(result, plainLloyd(values, 2, options));
        QVERIFY(result.notes.empty());
    }

    void outlierJoinsTheClusterThatItDoesInFloat64_data() {
        QTest::addColumn<double>("outlier");
        QTest::addColumn<int>("columns");
        for (const double outlier : {1e9, -1e12})
            for (const int columns : {1, 2, 3, 6})
                QTest::addRow("%g, %d columns", outlier, columns) << outlier << columns;
    }
    void outlierJoinsTheClusterThatItDoesInFloat64() {
        QFETCH(double, outlier);
        QFETCH(int, columns);
        for (int seed = 0; seed < 6; ++seed) {
            Values values = clumps(300, columns, 3, seed);
            const Options options{.k = 4, .start = {values.begin(), values.begin() + 4 * columns}};
            values.insert(values.end(), columns, outlier);
            compareWithOracle(fitHere(values, columns, options), plainLloyd(values, columns, options));
        }
    }

    void wholeStartFarOutside_data() {
        QTest::addColumn<Values>("start");
        QTest::newRow("near") << Values{2e4, 2e4, 3e4, 3e4, 5e4, 4e4};
        QTest::newRow("one way") << Values{2e9, 2e9, 3e9, 3e9, 5e9, 4e9};
        QTest::newRow("all round") << Values{1 << 30, 0, 0, 1 << 30, -(1 << 30), 0};
    }
    void wholeStartFarOutside() {
        QFETCH(Values, start);
        Values values = clumps(301, 2, 3, 5);
        // With a median of 0, the start loses nothing on its way to float32.
        const Values shift = fitHere(values, 2, {.k = 1}).model.units.shift;
        for (std::size_t i = 0; i < values.size(); ++i) values[i] -= shift[i % 2];
        const Options options{.k = 3, .start = start};
        compareWithOracle(fitHere(values, 2, options), plainLloyd(values, 2, options));
    }

    void rareValuesBesideAnOutlierKeepTheirDigits() {
        Values values(1'000'000, 0.0);
        values.insert(values.end(), {0.3, 0.31, 0.32, 0.9, 0.91, 0.92, 1e15});
        const Values centroids = sorted(fitHere(values, 1, {.k = 4}).model.centroids);
        QCOMPARE_LT(std::abs(centroids.at(1) - 0.31) + std::abs(centroids.at(2) - 0.91), 1e-6);
    }

    void scaleChangesNothing_data() {
        QTest::addColumn<int>("exponent");
        QTest::newRow("1e30") << 100;
        QTest::newRow("1e-30") << -100;
        QTest::newRow("inertia overflows") << 660;
    }
    void scaleChangesNothing() {
        QFETCH(int, exponent);
        Values values = clumps(500, 3, 5, 2);
        const Result plain = fitHere(values, 3, {.k = 8, .restarts = 5});
        for (double& value : values) value = std::ldexp(value, exponent);
        const Result scaled = fitHere(values, 3, {.k = 8, .restarts = 5});
        QVERIFY(scaled.labels == plain.labels);
        QVERIFY(scaled.inertia == std::ldexp(plain.inertia, 2 * exponent));
    }

    void centroidsReadBackToTheSameBits() {
        // The middle cluster's mean is tiny beside the shift, so a double cannot hold all the bits of their sum.
        Values values;
        for (int i = 0; i < 999; ++i) values.push_back(1.7e9 + 0.1 + (i % 3 - 1) * 50 + (i % 7) * 1e-3);
        const Result first = fitHere(values, 1, {.k = 3});
        const Result again = fitHere(values, 1, {.k = 3, .start = first.model.centroids, .maxIterations = 1});
        QVERIFY(again.model.centroids == first.model.centroids);
        const auto points = load(rowsOf({values, 1}));
        QVERIFY(points->info().toUser(points->info().fromUser(first.model.centroids)) == first.model.centroids);
        QVERIFY(predict({values, 1}, first.model, {currentBackend()}) == first.labels);
    }
};

LLOYD_SUITE(KnownAnswersTest)

} // namespace lloyd::test

#include "known_answers_test.moc"
