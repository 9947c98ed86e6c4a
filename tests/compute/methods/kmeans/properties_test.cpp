#include "compute/core/random.h"
#include "tests/compute/fixtures.h"
#include "tests/compute/methods/kmeans/plain_lloyd.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// The engine against plain float64 Lloyd, on sizes either side of every vector, warp, block and tile.
class PropertiesTest : public BackendSuite {
    Q_OBJECT

    static Options fromFirstRows(const Values& values, int columns, int k) {
        return {.k = k, .start = {values.begin(), values.begin() + k * columns}, .maxIterations = 12};
    }

    static void addRow(int rows, int columns, int k) {
        QTest::addRow("%d x %d, k=%d", rows, columns, k) << rows << columns << k;
    }

    static void addShapeColumns() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
    }

private Q_SLOTS:
    void matchesFloat64_data() {
        addShapeColumns();
        for (const int columns : {1, 2, 3, 4, 5}) {
            addRow(1, columns, 1);
            addRow(7, columns, 7);
            addRow(1500, columns, 6);
        }
        for (const int edge : {4, 8, 16, 32, 64, 128, 512, 1024, 4096})
            for (const int rows : {edge - 1, edge, edge + 1}) addRow(rows, edge % 3 == 1 ? 3 : 7, 3);
        for (const int k : {15, 16, 17, 255, 256, 257}) {
            addRow(1100, 4, k);
            addRow(1100, 9, k);
        }
        addRow(300, 130, 50);
        addRow(40, 4097, 3);
        addRow(20'001, 2, 9);
    }
    void matchesFloat64() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        const Values values = clumps(rows, columns, 5, rows + k);
        const Options options = fromFirstRows(values, columns, k);
        const Result result = fitHere(values, columns, options);
        compareWithOracle(result, plainLloyd(values, columns, options));
        QVERIFY(predict({values, static_cast<std::size_t>(columns)}, result.model, {currentBackend()}) ==
                result.labels);
    }

    /// Far more clusters are empty at once than one search for far points can serve.
    void manyRepairsMatchFloat64() {
        for (const int columns : {3, 6}) {
            const Values values = clumps(20'000, columns, 5, 1);
            Options options{.k = 400, .maxIterations = 1};
            for (int i = 0; i < options.k; ++i)
                options.start.insert(options.start.end(), values.begin(), values.begin() + columns);
            compareWithOracle(fitHere(values, columns, options), plainLloyd(values, columns, options));
        }
    }

    void weightsMatchFloat64_data() {
        QTest::addColumn<double>("unit");
        QTest::addColumn<int>("columns");
        QTest::newRow("counts") << 1.0 << 3;
        QTest::newRow("counts, wide") << 1.0 << 6;
        QTest::newRow("fractions") << 0.0137 << 2;
        QTest::newRow("huge") << 1e15 << 6;
    }
    void weightsMatchFloat64() {
        QFETCH(double, unit);
        QFETCH(int, columns);
        const Values values = clumps(2000, columns, 4, 3);
        Values weights;
        for (int row = 0; row < 2000; ++row) weights.push_back(unit * static_cast<double>(Random(1).bits(row) % 9));
        const Options options = fromFirstRows(values, columns, 7);
        compareWithOracle(fitHere(values, columns, options, weights), plainLloyd(values, columns, options, weights));
    }

    void repairsMatchFloat64_data() {
        addShapeColumns();
        addRow(900, 2, 12);
        addRow(900, 6, 40);
    }
    void repairsMatchFloat64() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        // Every row stands twice, and all centroids start in one place: all but the first are empty.
        const Values half = clumps(rows / 2, columns, 5, 8);
        Values values = half;
        values.insert(values.end(), half.begin(), half.end());
        const Options options{.k = k, .start = Values(k * columns, 1.0)};
        compareWithOracle(fitHere(values, columns, options), plainLloyd(values, columns, options));
    }

    void toleranceMatchesFloat64_data() {
        QTest::addColumn<double>("tolerance");
        for (const double tolerance : {1.0, 1e-2, 1e-3, 1e-4, 1e-5}) QTest::addRow("%g", tolerance) << tolerance;
    }
    void toleranceMatchesFloat64() {
        QFETCH(double, tolerance);
        const Values values = clumps(3000, 2, 3, 4);
        Options options = fromFirstRows(values, 2, 8);
        options.maxIterations = 300;
        const int unlimited = fitHere(values, 2, options).iterations;
        options.tolerance = tolerance;
        const Result result = fitHere(values, 2, options);
        compareWithOracle(result, plainLloyd(values, 2, options));
        QVERIFY(result.converged);
        QCOMPARE_LT(result.iterations, unlimited);
    }

    void tiesGoToTheLowestIndex_data() {
        QTest::addColumn<int>("columns");
        for (const int columns : {2, 5}) QTest::addRow("%d columns", columns) << columns;
    }
    void tiesGoToTheLowestIndex() {
        QFETCH(int, columns);
        Model model{Values(40 * columns, 9.0), {Values(columns, 0.0), 0}};
        for (int j = 0; j < columns; ++j) {
            model.centroids[5 * columns + j] = model.centroids[6 * columns + j] = 1;
            model.centroids[33 * columns + j] = -1;
        }
        const Values origins(70 * columns, 0.0);
        QVERIFY(predict({origins, static_cast<std::size_t>(columns)}, model, {currentBackend()}) ==
                std::vector<std::int32_t>(70, 5));
    }

    void floatAndDoubleInputAgree() {
        const Values values = clumps(800, 3, 4, 6);
        const std::vector<float> narrow(values.begin(), values.end());
        const Result result = fit({narrow, 3}, {.k = 4, .execution = {currentBackend()}});
        QVERIFY(result.model.centroids == fitHere(values, 3, {.k = 4}).model.centroids);
    }
};

LLOYD_SUITE(PropertiesTest)

} // namespace lloyd::test

#include "properties_test.moc"
