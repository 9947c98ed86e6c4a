#include "compute/analysis/silhouette.h"
#include "compute/core/random.h"
#include "compute/data/row_filters.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/steps.h"
#include "tests/compute/fixtures.h"
#include "tests/compute/methods/kmeans/plain_lloyd.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <numeric>

namespace lloyd::test {
namespace {

using Row = std::span<const double>;
using LabelList = std::vector<std::int32_t>;

Options byCosine(Options options) {
    options.metric = KMeansMetric::Cosine;
    return options;
}

double dot(Row a, Row b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Row rowOf(const Values& values, std::size_t columns, std::size_t row) {
    return std::span(values).subspan(row * columns, columns);
}

Values normalized(Values values, std::size_t columns) {
    for (std::size_t row = 0; row < values.size() / columns; ++row) {
        const double length = std::sqrt(dot(rowOf(values, columns, row), rowOf(values, columns, row)));
        for (std::size_t j = 0; j < columns; ++j) values[row * columns + j] /= length;
    }
    return values;
}

/// Spherical k-means by its definition, in float64, for a start that leaves no cluster empty.
Result plainSpherical(const Values& values, std::size_t columns, const Options& options, const Values& weights) {
    const Values rows = normalized(values, columns);
    Result result;
    Values sums = options.start;
    for (LabelList before{-1}; result.labels != before; ++result.iterations) {
        before = std::exchange(result.labels, {});
        const Values& centroids = result.model.centroids = normalized(sums, columns);
        sums.assign(sums.size(), 0);
        result.sizes.assign(options.k, 0);
        result.inertia = 0;
        for (std::size_t row = 0; row < weights.size(); ++row) {
            Values cosines(options.k);
            for (int c = 0; c < options.k; ++c)
                cosines[c] = dot(rowOf(rows, columns, row), rowOf(centroids, columns, c));
            const auto best = static_cast<int>(std::ranges::max_element(cosines) - cosines.begin());
            result.labels.push_back(best);
            result.sizes[best] += weights[row];
            result.inertia += 2 * weights[row] * (1 - cosines[best]);
            for (std::size_t j = 0; j < columns; ++j)
                sums[best * columns + j] += weights[row] * rows[row * columns + j];
        }
    }
    return result;
}

bool areUnitVectors(std::span<const float> centers, std::size_t columns) {
    const Values wide(centers.begin(), centers.end());
    return std::ranges::equal(wide, normalized(wide, columns),
                              [](double a, double b) { return std::abs(a - b) < 2e-7; });
}

} // namespace

/// Spherical k-means.
class CosineTest : public BackendSuite {
    Q_OBJECT

private Q_SLOTS:
    void followsTheDefinition_data() {
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
        QTest::newRow("narrow") << 3 << 5;
        QTest::newRow("more columns than lanes, filtered") << 70 << 20;
    }
    void followsTheDefinition() {
        QFETCH(int, columns);
        QFETCH(int, k);
        const Values values = clumps(900, columns, 8, 3);
        Values weights(900);
        for (std::size_t row = 0; row < weights.size(); ++row) weights[row] = static_cast<double>(1 + row % 3);
        const Options options =
            byCosine({.k = k, .start = {values.begin(), values.begin() + std::ptrdiff_t{k} * columns}});
        const Result result = fitHere(values, columns, options, weights);
        QVERIFY(result.iterations > 2);
        compareWithOracle(result, plainSpherical(values, columns, options, weights));
        QVERIFY(predict({values, static_cast<std::size_t>(columns)}, result.model, {currentBackend()}) ==
                result.labels);

        const Result again = fitHere(values, columns, byCosine({.k = k, .start = result.model.centroids}), weights);
        QCOMPARE(again.model.centroids, result.model.centroids);
    }

    void ignoresLengths() {
        const Values values = clumps(500, 6, 8, 1);
        Values scaled = values;
        for (std::size_t i = 0; i < scaled.size(); ++i)
            scaled[i] = std::ldexp(scaled[i], static_cast<int>(Random(1).bits(i / 6) % 1800) - 900);
        const Options options = byCosine({.k = 7, .restarts = 2, .refine = true});
        const Result plain = fitHere(values, 6, options), other = fitHere(scaled, 6, options);
        QCOMPARE(other.model.centroids, plain.model.centroids);
        QVERIFY(other.labels == plain.labels);
    }

    void leavesOutRowsOfZeros() {
        const Values values{0, 0, 5, 0, 0, 0, 0, 0, 0, 3, 1, 0, 0, 0};
        const Result result =
            fitHere(values, 2, byCosine({.k = 2, .start = {1e30, 0, 0, 1e-30}}), {9, 1, 9, 9, 2, 4, 9});
        const LabelList labels{-1, 0, -1, -1, 1, 0, -1};
        QCOMPARE(result.labels, labels);
        QCOMPARE(result.sizes, (Values{5, 2}));
        QCOMPARE(result.inertia, 0);
        QCOMPARE(result.notes, std::vector{zeroRowsNote(4)});
        QCOMPARE(predict({values, 2}, result.model, {currentBackend()}), labels);
        QCOMPARE(predict({Values{0, 0}, 2}, result.model, {currentBackend()}), LabelList{-1});
    }

    void namesWhatHasNoDirection() {
        const auto errorOf = [](const Values& values, const Values& start = {}) {
            return errorFrom([&] { fitHere(values, 2, byCosine({.k = 1, .start = start})); });
        };
        LLOYD_VERIFY_CONTAINS(errorOf({0, 0, 0, 0}), "Every row is all zeros");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, {0, 0}), "Centroid 1 is all zeros");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, {1, 2, 3}), "The start has 3 values");
        LLOYD_VERIFY_CONTAINS(errorOf({0, 0, 1, 2, 3, NAN}), "Row 3, column 2");
        const Values values = clumps(10, 2, 2, 1);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { cluster(*load(rowsOf({values, 2})), {byCosine({.k = 2})}, pacer); }),
                              "length 1");
    }

    void rowsThatCancelHaveAUnitCentroid() {
        const Result result = fitHere({3, 4, -6, -8}, 2, byCosine({.k = 1}));
        QCOMPARE(result.model.centroids, (Values{1, 0}));
        QVERIFY(result.converged && std::abs(result.inertia - 4) < 1e-6);
    }

    void hasNoMoreClustersThanDirections() {
        const Result result = fitHere({1, 3, 7, 21, 0.1, 0.3, -2, 1, -4, 2}, 2, byCosine({.k = 4, .refine = true}));
        QCOMPARE(result.sizes.size(), 2U);
        QCOMPARE(result.inertia, 0);
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(result.notes.at(0)), "only 2 distinct directions");
    }

    void everyFrameIsOnTheSphere() {
        const Values values = clumps(1500, 5, 12, 2);
        const auto points = load(unitRows(rowsOf({values, 5})));
        const Settings settings = settingsOf({byCosine({.k = 9, .seeding = Seeding::Random})});
        // The edit puts all centroids in one place, so that clusters are empty and need repair.
        const std::vector<Edit> edits{{2, Values(45, 0.3), {0, 1, 2, 3, 4, 5, 6, 7, 8}}, {5}};
        std::vector<Frame> frames, resumed;
        const auto into = [](std::vector<Frame>& list) {
            return [&list](const Frame& frame) { list.push_back(frame); };
        };
        const Outcome outcome =
            kMeans().run(*points, {.settings = settings, .edits = edits, .frames = into(frames)}, pacer);
        for (const Step* step : {&steps::repair, &steps::add, &steps::remove})
            QVERIFY2(std::ranges::count(frames, step, &Frame::step) > 0, step->name);
        for (const Frame& frame : frames) {
            QVERIFY2(areUnitVectors(frame.shown->centers, 5), frame.step->name);
            QCOMPARE(lengthsOf(*frame.shown).size(), frame.shown->ids.size());
        }
        QCOMPARE(outcome.summary.figures.at(0).value, 1 - outcome.summary.objective / 3000);

        kMeans().resume(*points, settings, frames[1].shown, 1, pacer, into(resumed));
        QCOMPARE(resumed.at(1).shown->centers, frames[2].shown->centers);
    }

    void silhouettesUseTheCosineDistance() {
        // The cosines are 0.8 within a cluster, and 0, -0.6, 0.6 and 0 across.
        const Values values{5, 0, 8, 6, 0, 2, -3, 4};
        const auto points = load(unitRows(rowsOf({values, 2})));
        const Clustering run = cluster(*points, {byCosine({.k = 2, .start = {1, 0, 0, 1}})}, pacer);
        const double mean = Silhouette(*points, 0, pacer, true).meanFor(*run.centroids, pacer).value_or(0);
        QVERIFY(std::abs(mean - (1.1 / 1.3 + 0.5 / 0.7) / 2) < 1e-6);
    }
};

LLOYD_SUITE(CosineTest)

} // namespace lloyd::test

#include "cosine_test.moc"
