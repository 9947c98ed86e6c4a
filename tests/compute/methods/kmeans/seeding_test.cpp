#include "compute/methods/kmeans/seeding.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <map>
#include <set>

namespace lloyd::test {

class SeedingTest : public BackendSuite {
    Q_OBJECT

    Values seedsOf(const Points& points, Seeding method, int k, std::uint64_t seed, const Values& given = {}) {
        return points.info().toUser(chooseSeeds(points, method, k, points.info().fromUser(given), Random(seed), pacer));
    }

    /// Whether `count` of `draws` is within four standard deviations of `chance`.
    static bool isLikely(int count, int draws, double chance) {
        return std::abs(count - draws * chance) <= 4 * std::sqrt(draws * chance * (1 - chance));
    }

    static void addMethods() {
        QTest::addColumn<bool>("random");
        QTest::newRow("k-means++") << false;
        QTest::newRow("random") << true;
    }

    static Seeding currentMethod() {
        QFETCH(bool, random);
        return random ? Seeding::Random : Seeding::KMeansPlusPlus;
    }

private Q_SLOTS:
    void firstSeedIsDrawnByWeight_data() { addMethods(); }
    void firstSeedIsDrawnByWeight() {
        // The three rows with any weight lie in two tiles.
        Values values(1500), weights(1500);
        for (int row = 0; row < 1500; ++row) values[row] = row;
        weights[3] = 1, weights[1023] = 3, weights[1499] = 6;
        const auto points = load(rowsOf({values, 1, weights}));
        std::map<double, int> counts;
        for (int seed = 0; seed < 500; ++seed) ++counts[seedsOf(*points, currentMethod(), 1, seed).at(0)];
        QCOMPARE(counts.size(), 3U);
        QVERIFY(isLikely(counts[3], 500, 0.1) && isLikely(counts[1023], 500, 0.3) && isLikely(counts[1499], 500, 0.6));
    }

    void laterSeedIsTheBestOfItsDraws() {
        // From 0, the chances of -1 and 2 are 1 and 4. Taking 2 leaves less, so -1 wins only if both draws are -1.
        const auto points = load(rowsOf({Values{0, -1, 2}, 1}));
        int worse = 0;
        for (int seed = 0; seed < 600; ++seed)
            worse += seedsOf(*points, Seeding::KMeansPlusPlus, 2, seed, {0}).at(1) < 0;
        QVERIFY2(isLikely(worse, 600, 0.2 * 0.2), qPrintable(QString::number(worse)));
    }

    void textbookSeedIsOneDrawAndTellsItsChance() {
        // From 0, the chances of -1 and 2 are 1 and 4. They lie in different tiles.
        Values values(1500);
        values[7] = -1, values[1400] = 2;
        const auto points = load(rowsOf({values, 1}));
        int worse = 0;
        Values chances;
        for (int seed = 0; seed < 600; ++seed) {
            const std::vector<float> seeds = chooseSeeds(
                *points, Seeding::Textbook, 2, points->info().fromUser(Values{0}), Random(seed), pacer, &chances);
            const bool isWorse = points->info().toUser(seeds).at(1) < 0;
            QCOMPARE(chances, (Values{0, isWorse ? 0.2 : 0.8}));
            worse += isWorse;
        }
        QVERIFY2(isLikely(worse, 600, 0.2), qPrintable(QString::number(worse)));
        chooseSeeds(*points, Seeding::Textbook, 1, {}, Random(0), pacer, &chances);
        QCOMPARE(chances.at(0), 1.0 / 1500);
    }

    void findsRareDistinctPoints_data() { addMethods(); }
    void findsRareDistinctPoints() {
        Values values(50'000, 7.0);
        values[123] = 8, values[49'999] = 7.001;
        const Values seeds = seedsOf(*load(rowsOf({values, 1})), currentMethod(), 5, 0);
        QCOMPARE(seeds.size(), 3U);
        QCOMPARE(std::set(seeds.begin(), seeds.end()).size(), 3U);
    }

    void outlierLeavesLaterChancesIntact() {
        const Values values{0, 0.001, 10, 10.001, 20, 20.001, 1e12};
        const auto points = load(rowsOf({values, 1}));
        for (int seed = 0; seed < 10; ++seed) {
            std::set<long> groups;
            for (const double value : seedsOf(*points, Seeding::KMeansPlusPlus, 4, seed))
                groups.insert(std::lround(value));
            QCOMPARE(groups.size(), 4U);
        }
    }

    void pollsForEachSeedThatIsGiven() {
        constexpr int given = 50;
        const Values values = clumps(100, 1, 2, 1);
        const auto points = load(rowsOf({values, 1}));
        int polls = 0;
        Pacer counting([&](const Progress&) { return ++polls > 0; });
        chooseSeeds(*points, Seeding::KMeansPlusPlus, given + 1,
                    points->info().fromUser(std::span(values).first(given)), Random(1), counting);
        QVERIFY(polls >= given);
    }

    void restartsKeepTheBest() {
        const Values values = clumps(1500, 2, 20, 9);
        Values inertias;
        for (int restarts = 1; restarts <= 8; ++restarts)
            inertias.push_back(fitHere(values, 2, {.k = 20, .seeding = Seeding::Random, .restarts = restarts}).inertia);
        QVERIFY(std::ranges::is_sorted(inertias, std::greater()));
        QCOMPARE_LT(inertias.back(), inertias.front());
    }
};

LLOYD_SUITE(SeedingTest)

} // namespace lloyd::test

#include "seeding_test.moc"
