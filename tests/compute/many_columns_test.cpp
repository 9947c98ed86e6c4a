#include "compute/cpu/sliced_search.h"
#include "compute/kmeans/seeding.h"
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
    }
};

LLOYD_SUITE(ManyColumnsTest)

} // namespace lloyd::test

#include "many_columns_test.moc"
