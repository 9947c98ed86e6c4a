#include "compute/data/blobs.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <algorithm>

namespace lloyd::test {

class BlobsTest : public QObject {
    Q_OBJECT

    static std::vector<double> valuesOf(const BlobRecipe& recipe) {
        std::vector<double> values(recipe.points * recipe.dimensions);
        blobRows(recipe).read(0, recipe.points, values.data());
        return values;
    }

    static std::vector<std::int32_t> componentsOf(const BlobRecipe& recipe) {
        Pacer pacer;
        return widened(blobComponents(recipe, pacer));
    }

private Q_SLOTS:
    void blobsAreEqualInSize_data() {
        QTest::addColumn<int>("dimensions");
        QTest::addColumn<int>("each");
        QTest::newRow("2-D") << 2 << 100;
        QTest::newRow("3-D") << 3 << 200;
    }
    void blobsAreEqualInSize() {
        QFETCH(int, dimensions);
        QFETCH(int, each);
        const std::vector<std::int32_t> components = componentsOf(defaultBlobs(dimensions));
        QCOMPARE(std::ssize(components), 6 * each);
        for (int blob = 0; blob < 6; ++blob) QCOMPARE(std::ranges::count(components, blob), each);
    }

    void rowsAreShuffled() {
        const std::vector<std::int32_t> components = componentsOf({.points = 60'001});
        for (const std::size_t lag : {1, 6}) {
            int alike = 0;
            for (std::size_t row = lag; row < components.size(); ++row)
                alike += components[row] == components[row - lag];
            QCOMPARE_LT(std::abs(alike - 10'000), 500);
        }
    }

    void eachAxisHasItsVariance() {
        const BlobRecipe recipe{.points = 120'000, .dimensions = 3};
        const std::vector<double> values = valuesOf(recipe);
        const std::vector<std::int32_t> components = componentsOf(recipe);
        double sums[6][3] = {}, squares[6][3] = {};
        for (std::size_t i = 0; i < values.size(); ++i) {
            sums[components[i / 3]][i % 3] += values[i] / 20'000;
            squares[components[i / 3]][i % 3] += values[i] * values[i] / 20'000;
        }
        constexpr double variances[] = {5, 7, 10};
        for (int i = 0; i < 18; ++i) {
            const double mean = sums[i / 3][i % 3];
            QCOMPARE_LT(std::abs(mean), 35.1);
            QCOMPARE_LT(std::abs((squares[i / 3][i % 3] - mean * mean) / variances[i % 3] - 1), 0.05);
        }
    }

    void anyRowCanBeMadeAlone() {
        const BlobRecipe recipe{.points = 50, .dimensions = 5, .spread = {1, 2}, .seed = 3};
        const std::vector<double> all = valuesOf(recipe);
        std::vector<double> last(5);
        blobRows(recipe).read(49, 1, last.data());
        QVERIFY(std::equal(last.begin(), last.end(), all.end() - 5));
        QVERIFY(all != valuesOf({.points = 50, .dimensions = 5, .spread = {1, 2}, .seed = 4}));
    }

    void namesWhatIsOutOfRange() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { blobRows({.points = 0}); }), "points");
        LLOYD_VERIFY_CONTAINS(errorFrom([] { blobRows({.blobs = 0}); }), "blobs");
        LLOYD_VERIFY_CONTAINS(errorFrom([] { blobRows({.spread = {-1}}); }), "spread");
        LLOYD_VERIFY_CONTAINS(errorFrom([] { blobRows({.spread = {1, 2, 3}}); }), "3 spreads for 2 dimensions");
    }
};

LLOYD_SUITE(BlobsTest)

} // namespace lloyd::test

#include "blobs_test.moc"
