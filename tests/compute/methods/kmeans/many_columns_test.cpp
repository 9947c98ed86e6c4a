#include "compute/core/pieces.h"
#include "compute/methods/kmeans/breath.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/methods/kmeans/cpu/sliced_search.h"
#include "compute/methods/kmeans/seeding.h"
#include "compute/methods/kmeans/steps.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// With thousands of columns, work is cut finer so that it can be cancelled. That must change no result.
class ManyColumnsTest : public BackendSuite {
    Q_OBJECT

    static constexpr std::size_t narrow = 3, wide = 8200;

    static Values paddedWithZeros(const Values& values) {
        Values padded(values.size() / narrow * wide);
        for (std::size_t i = 0; i < values.size(); ++i) padded[i / narrow * wide + i % narrow] = values[i];
        return padded;
    }

private Q_SLOTS:
    void columnsOfZerosChangeNoSeed() {
        const Values values = clumps(1100, narrow, 9, 1);
        const auto seedsOf = [&](const Values& rows, std::size_t columns) {
            const auto points = load(rowsOf({rows, columns}));
            return points->info().toUser(chooseSeeds(*points, Seeding::KMeansPlusPlus, 8, {}, Random(2), pacer));
        };
        QVERIFY(seedsOf(paddedWithZeros(values), wide) == paddedWithZeros(seedsOf(values, narrow)));
    }

    void columnsOfZerosChangeNoRun() {
        constexpr int k = 513;
        QVERIFY(cpu::needsSlices({.columns = wide}, k));
        const Values values = clumps(1100, narrow, 2, 1);
        const Options options{.k = k, .seeding = Seeding::Random, .maxIterations = 2};
        const auto expected = fitHere(values, narrow, options), found = fitHere(paddedWithZeros(values), wide, options);
        QCOMPARE(found.iterations, 2);
        QVERIFY(found.labels == expected.labels);
        const auto near = [](double some, double other) { return std::abs(some - other) < 1e-5; };
        QVERIFY(std::ranges::equal(found.model.centroids, paddedWithZeros(expected.model.centroids), near));
        QVERIFY(near(found.inertia / expected.inertia, 1));
    }

    void columnsOfZerosChangeNoRepairAndNoFrame() {
        constexpr int k = 300;
        const Values values = clumps(400, narrow, 2, 1);
        Values start(values.begin(), values.begin() + k * narrow);
        std::copy_n(start.begin(), narrow, start.end() - narrow); // So the last cluster is empty.
        const auto framesOf = [&](const Values& rows, const Values& first, std::size_t columns) {
            std::vector<Frame> frames;
            cluster(*load(rowsOf({rows, columns})), {{.k = k, .start = first, .tolerance = 1e-9}}, pacer,
                    [&](const Frame& frame) { frames.push_back(frame); });
            return frames;
        };
        const auto expected = framesOf(values, start, narrow);
        const auto found = framesOf(paddedWithZeros(values), paddedWithZeros(start), wide);
        QCOMPARE(expected.at(2).step, &steps::repair);
        QCOMPARE(found.size(), expected.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            QVERIFY(found[i].sizes == expected[i].sizes);
            QVERIFY(std::abs(found[i].objective - expected[i].objective) <= 1e-4 * expected[i].objective);
        }
    }

    void columnsOfZerosChangeNoMerge() {
        constexpr int k = 300;
        const Values values = clumps(k, narrow, 2, 1);
        const auto survivorsOf = [&](const Values& rows, std::size_t columns) {
            Clustering run;
            run.centroids = numbered({rows.begin(), rows.end()}, load(rowsOf({rows, columns}))->info());
            run.sizes.assign(k, 1);
            return withRemoved(run, k - 20, 0, pacer).ids;
        };
        QVERIFY(survivorsOf(paddedWithZeros(values), wide) == survivorsOf(values, narrow));
    }

    void stepsOverAllCentroidsPollOnlyWhereThoseAreMany() {
        const auto points = load(rowsOf({paddedWithZeros(clumps(2, narrow, 1, 1)), wide}));
        const PointsInfo& info = points->info();
        Pacer cancelled([](const Progress&) { return false; });
        const auto stepsFor = [&](int k) {
            const auto sums = std::make_shared<ClusterSums>(info, k);
            const std::vector<float> centroids(k * wide);
            return std::vector<std::function<void()>>{
                [&, sums] { sums->copy(cancelled); },
                [&, sums, centroids] { sums->means(centroids, 0, cancelled); },
                [&, sums, centroids] { sums->inertia(centroids, cancelled); },
                [&, centroids] { info.toUser(centroids, cancelled); },
                [&, k] { info.fromUser(Values(k * wide), cancelled); },
                [&, centroids] { subsetOf(*numbered(centroids, info), cancelled, [](int) { return true; }); }};
        };
        for (const auto& step : stepsFor(2)) QVERIFY_THROWS_NO_EXCEPTION(step());
        for (const auto& step : stepsFor(valuesPerPiece / wide + 1)) QVERIFY_THROWS_EXCEPTION(Cancelled, step());
    }
};

LLOYD_SUITE(ManyColumnsTest)

} // namespace lloyd::test

#include "many_columns_test.moc"
