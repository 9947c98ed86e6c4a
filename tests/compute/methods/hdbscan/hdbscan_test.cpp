#include "compute/cluster/prediction.h"
#include "compute/core/limits.h"
#include "compute/core/random.h"
#include "compute/data/blobs.h"
#include "compute/methods/hdbscan/hdbscan.h"
#include "compute/methods/hdbscan/tree_clusters.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <numeric>

namespace lloyd::test {

namespace {

using enum ClusterSelection;

const struct {
    int columns, groups, seed;
    HdbscanOptions options;
    double totalStrength;
    const char* labels;
} scikitLearnTrees[] = {
#include "tests/fixtures/methods/hdbscan.inc"
};

} // namespace

class HdbscanTest : public BackendSuite {
    Q_OBJECT

    /// The rows of tests/fixtures/methods/hdbscan.py.
    static Values nested(int columns, std::uint64_t groups, std::uint64_t state) {
        Values values;
        for (std::uint64_t row = 0; row < 110; ++row)
            for (int column = 0; column < columns; ++column) {
                state = state * 6364136223846793005 + 1442695040888963407;
                const std::uint64_t noise = (state >> 50) + (state >> 36) % 16384, group = row % groups;
                const std::uint64_t grouped = (group + 1) * noise + (column == 0 ? 45000 * group * group : 0);
                values.push_back(static_cast<double>(row % 11 == 10 ? 24 * noise : grouped));
            }
        return values;
    }

    /// A letter for each row's cluster, in the order in which they first appear, and a dot for noise.
    static QString lettersOf(const std::vector<std::int32_t>& labels) {
        std::map<int, int> letters{{-1, '.'}};
        QString text;
        for (const int label : labels)
            text += QChar(letters.try_emplace(label, 'a' + letters.size() - 1).first->second);
        return text;
    }

    static HdbscanResult fitted(const Values& values, std::size_t columns, HdbscanOptions options,
                                const Values& weights = {}, const ProgressCallback& progress = {}) {
        options.execution.backend = currentBackend();
        return fit({values, columns, weights}, options, progress);
    }

    Outcome runOn(const Points& points, const HdbscanOptions& options, const FrameSink& frames = {},
                  std::shared_ptr<const Clusters> previous = {}) {
        const Settings settings = settingsOf(options);
        return hdbscanMethod().run(points, {.settings = settings, .frames = frames, .previous = std::move(previous)},
                                   pacer);
    }

    static const hdbscan::TreeClusters& treeOf(const Outcome& outcome) {
        return dynamic_cast<const hdbscan::TreeClusters&>(*outcome.last.shown);
    }

private Q_SLOTS:
    void agreesWithScikitLearn() {
        for (const auto& known : scikitLearnTrees) {
            const HdbscanResult result =
                fitted(nested(known.columns, known.groups, known.seed), known.columns, known.options);
            QCOMPARE(lettersOf(result.labels), known.labels);
            QVERIFY(std::ranges::is_sorted(result.sizes, std::greater()));
            QCOMPARE(result.noise, std::ranges::count(result.labels, -1));
            const double total = std::accumulate(result.strengths.begin(), result.strengths.end(), 0.0);
            QVERIFY(known.options.cutDistance > 0 || std::abs(total - known.totalStrength) < 2e-4);
        }
    }

    void tiedEdgesMakeUpNoClusters() {
        // Two even rows of points, in a shuffled order. Every edge within one has the length 1.
        Values values;
        for (int i = 0; i < 200; ++i) values.push_back(i * 37 % 200 + (i * 37 % 200 < 120 ? 0 : 50));
        for (const ClusterSelection selection : {ExcessOfMass, Leaf})
            QCOMPARE(fitted(values, 1, {5, 1, selection}).sizes, (Values{120, 80}));
    }

    void aGivenLeastSizeIsAlsoTheNumberOfNeighbors() {
        QCOMPARE(fitted(clumps(200, 2, 3, 1), 2, {.minClusterSize = 17}).minSamples, 17);
    }

    /// The reference joins all pairs of core rows that are closer than the cut.
    void aCutFollowsItsDefinition() {
        constexpr int rows = 300, leastSize = 6, minSamples = 4;
        const Values values = clumps(rows, 2, 6, 3);
        for (const double cut : {1e-300, 0.9, 1.5, 3.0, 1e300}) {
            const auto near = [&](int a, int b) {
                return std::hypot(values[2 * a] - values[2 * b], values[2 * a + 1] - values[2 * b + 1]) < cut;
            };
            std::vector<std::int32_t> groups(rows), cores;
            std::iota(groups.begin(), groups.end(), 0);
            for (const int row : groups)
                if (std::ranges::count_if(groups, [&](int other) { return near(row, other); }) >= minSamples)
                    cores.push_back(row);
            for (const int a : cores)
                for (const int b : cores)
                    if (groups[a] != groups[b] && near(a, b)) std::ranges::replace(groups, +groups[a], +groups[b]);
            for (int group = 0; group < rows; ++group)
                if (std::ranges::count(groups, group) < leastSize) std::ranges::replace(groups, group, -1);
            const HdbscanResult result =
                fitted(values, 2, {.minClusterSize = leastSize, .minSamples = minSamples, .cutDistance = cut});
            QCOMPARE(lettersOf(result.labels), lettersOf(groups));
            QCOMPARE(result.noise, std::ranges::count(groups, -1));
        }
    }

    void aWeightCountsAsRepeatedRows() {
        const Values values = clumps(150, 2, 4, 2);
        Values weights, repeated;
        for (std::size_t row = 0; row < 150; ++row) {
            weights.push_back(row == 9 ? 30 : static_cast<double>(Random(1).bits(row) % 4));
            for (int i = 0; i < weights.back(); ++i)
                repeated.insert(repeated.end(), &values[2 * row], &values[2 * row] + 2);
        }
        for (const HdbscanOptions& options :
             {HdbscanOptions{12, 1}, {12, 5}, {.minClusterSize = 12, .minSamples = 40, .cutDistance = 9}}) {
            const HdbscanResult weighted = fitted(values, 2, options, weights), plain = fitted(repeated, 2, options);
            std::vector<std::int32_t> labels;
            std::vector<float> strengths;
            for (std::size_t row = 0; row < 150; ++row) {
                labels.insert(labels.end(), static_cast<std::size_t>(weights[row]), weighted.labels[row]);
                strengths.insert(strengths.end(), static_cast<std::size_t>(weights[row]), weighted.strengths[row]);
            }
            QVERIFY(plain.sizes.size() > 1);
            QCOMPARE(weighted.sizes, plain.sizes);
            QCOMPARE(lettersOf(labels), lettersOf(plain.labels));
            QCOMPARE(strengths, plain.strengths);
        }
    }

    void aRowOfNoWeightJoinsNothingTogether() {
        const HdbscanResult result =
            fitted({0, 1, 2, 3, 5, 7, 9, 10, 11, 12, 90}, 1, {3, 1}, {1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0});
        QCOMPARE(lettersOf(result.labels), "aaaaabbbbb.");
        QCOMPARE(
            lettersOf(
                fitted({0, 1}, 1, {.minClusterSize = 2, .minSamples = 1, .allowSingleCluster = true}, {0, 5}).labels),
            ".a");
    }

    void hardInputsGiveSoundResults_data() {
        QTest::addColumn<Values>("values");
        QTest::addColumn<int>("leastSize");
        QTest::addColumn<int>("minSamples");
        QTest::addColumn<QString>("labels");
        QTest::addColumn<QString>("note");
        const Values two{0, 1, 2, 10, 11, 12}, heaps{1, 1, 1, 1, 2, 2, 2, 2};
        QTest::newRow("one row") << Values{3} << 0 << 0 << "." << "the data has fewer";
        QTest::newRow("too few rows") << two << 7 << 0 << "......" << "a cluster needs 7 rows";
        QTest::newRow("too many neighbours") << two << 3 << 50 << "......" << "fewer than 50 rows";
        QTest::newRow("equal rows") << Values(6, 4) << 0 << 0 << "......" << "Allow one cluster";
        QTest::newRow("heaps") << heaps << 2 << 0 << "aaaabbbb" << "";
        QTest::newRow("heaps, no options") << heaps << 0 << 0 << "aaaabbbb" << "";
        QTest::newRow("far outlier") << Values{0, 1, 2, 10, 11, 12, 1e15} << 3 << 2 << "aaabbb." << "";
    }
    void hardInputsGiveSoundResults() {
        QFETCH(Values, values);
        QFETCH(int, leastSize);
        QFETCH(int, minSamples);
        QFETCH(QString, labels);
        QFETCH(QString, note);
        const HdbscanResult result = fitted(values, 1, {leastSize, minSamples});
        QCOMPARE(lettersOf(result.labels), labels);
        if (!note.isEmpty()) LLOYD_VERIFY_CONTAINS(QString::fromStdString(result.notes.at(0)), note);
        for (const float strength : result.strengths) QVERIFY(strength >= 0 && strength <= 1);

        // A constant column changes nothing, and the frames can be made.
        Values wider;
        for (const double value : values) wider.insert(wider.end(), {7, value});
        const Outcome outcome = runOn(*load(rowsOf({wider, 2})), {leastSize, minSamples}, [](const Frame&) {});
        QCOMPARE(outcome.last.sizes, result.sizes);
    }

    void equalRowsCanBeOneCluster() {
        const HdbscanResult result = fitted(Values(40, 4), 2, {.allowSingleCluster = true});
        QCOMPARE(result.sizes, Values{20});
        QCOMPARE(result.strengths, std::vector<float>(20, 1));
    }

    void withNoOptionsItFindsHotSpotsAmongNoise() {
        const Random random(4);
        const std::vector<int> spots{400, 250, 120, 70, 45};
        Values values;
        const auto scatter = [&] { return random.uniform(values.size()) + random.fork(1).uniform(values.size()); };
        for (int spot = 0; spot < 5; ++spot)
            for (int i = 0; i < 2 * spots[spot]; ++i)
                values.push_back(10 + (i % 2 ? spot * 19 : spot * 37 % 80) + scatter());
        for (int i = 0; i < 3000; ++i) values.push_back(100 * random.uniform(values.size()));
        const HdbscanResult result = fitted(values, 2, {});
        QCOMPARE(result.sizes.size(), 5U);
        for (int spot = 0, first = 0; spot < 5; first += spots[spot++])
            QCOMPARE(std::count(&result.labels[first], &result.labels[first + spots[spot]], spot), spots[spot]);
        QCOMPARE(fitted(values, 2, {result.minClusterSize, result.minSamples}).strengths, result.strengths);
    }

    void withNoOptionsItFindsShapes() {
        for (const Shape shape : {Shape::Rings, Shape::Moons})
            for (const std::size_t rows : {600, 20'000})
                QCOMPARE(runOn(*load(blobRows({.points = rows, .blobs = 2, .shape = shape})), {}).last.sizes.size(),
                         2U);
    }

    void withNoOptionsRoundingMakesNoClusters() {
        Values values = clumps(4000, 2, 1, 1);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::round(values[i]) + (i % 4 == 0 ? 40 : 0);
        QCOMPARE(fitted(values, 2, {}).sizes, (Values{2000, 2000}));
    }

    void anEarlierRunSavesWorkAndChangesNothing() {
        const auto points = load(rowsOf({clumps(2000, 2, 8, 1), 2}));
        const Outcome first = runOn(*points, {20, 5});
        const auto check = [&](const HdbscanOptions& options, bool sameHierarchy, bool sameTree) {
            const Outcome again = runOn(*points, options, {}, first.last.shown);
            QCOMPARE(widened(again.labels), widened(runOn(*points, options).labels));
            QCOMPARE(treeOf(again).tree().hierarchy == treeOf(first).tree().hierarchy, sameHierarchy);
            QCOMPARE(&treeOf(again).tree() == &treeOf(first).tree(), sameTree);
        };
        check({.minClusterSize = 20, .minSamples = 5, .cutDistance = 0.8}, true, true);
        check({20, 5, Leaf}, true, true);
        check({90, 5}, true, false);
        check({0, 5}, true, false);
        check({20, 6}, false, false);
    }

    void framesGrowTheTreeAndKeepTheirColors() {
        const auto points = load(rowsOf({clumps(3000, 3, 5, 1), 3}));
        std::vector<Frame> frames;
        const Outcome outcome = runOn(*points, {30, 5}, [&](const Frame& frame) { frames.push_back(frame); });
        QVERIFY(frames.size() > 15 && frames.size() < 30);
        QCOMPARE(frames.front().noise, 3000);
        QCOMPARE(frames[frames.size() - 2].sizes, Values{3000});
        QCOMPARE(frames.back().shown, outcome.last.shown);
        for (const Frame& frame : frames) {
            Values sizes = frame.sizes;
            sizes.push_back(frame.noise);
            QCOMPARE(frame.labelledBy->partition(*points, pacer).sizes(pacer), sizes);
        }

        // Half-way, the groups are the cores of the final clusters.
        const Clusters& early = *frames[7].shown;
        const Labels labels = early.rowLabels(*points, pacer);
        QCOMPARE(early.count(), 5);
        for (std::size_t row = 0; row < labels.size(); ++row)
            QVERIFY(labels[row] == 5 || early.ids[labels[row]] == outcome.labels[row]);
    }

    void newRowsTakeTheNearestClusterWithinItsReach() {
        const Values values{0, 1, 2, 4, 20, 21, 22, 70};
        const auto points = load(rowsOf({values, 1}));
        const auto predicted = [&](const HdbscanOptions& options, const Values& fresh) {
            return predictLabels(*backend, rowsOf({fresh, 1}), *runOn(*points, options).last.shown, *points, pacer)
                .partition;
        };
        QCOMPARE(widened(predicted({3, 1}, values).labels), (std::vector{0, 0, 0, 0, 1, 1, 1, 2}));
        // The two clusters part at a distance of 16.
        const Partition fresh = predicted({3, 1}, {-15, -16, 12, 26, 69});
        QCOMPARE(widened(fresh.labels), (std::vector{0, 2, 0, 1, 2}));
        QCOMPARE(fresh.strengths.values[3], 0.25F);
        QCOMPARE(widened(predicted({.minClusterSize = 3, .minSamples = 1, .cutDistance = 3}, {-2.5, -3}).labels),
                 (std::vector{0, 2}));
    }

    void tooManyClustersAreRefusedButNotInPassing() {
        Values pairs;
        for (int pair = 0; pair < 90'000; ++pair) pairs.insert(pairs.end(), {4.0 * pair, 4.0 * pair + 1});
        const auto points = load(rowsOf({pairs, 1}));
        int most = 0;
        const Outcome whole = runOn(*points, {.minClusterSize = 2, .minSamples = 1, .cutDistance = 9},
                                    [&](const Frame& frame) { most = std::max(most, frame.shown->count()); });
        QCOMPARE(most, maxClusters);
        QCOMPARE(errorFrom([&] { runOn(*points, {2, 1}, {}, whole.last.shown); }),
                 "HDBSCAN found 90,000 clusters; the limit is 65,535. Raise the least cluster size.");
    }

    void badOptionsAreNamed() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { fitted({1, 2}, 1, {.minClusterSize = 1}); }), "min_cluster_size is 1");
        LLOYD_VERIFY_CONTAINS(errorFrom([] { fitted({1, 2}, 1, {.cutDistance = NAN}); }), "cut_distance is nan");
    }

    void itCanBeCancelledInEveryStage() {
        const Values values = clumps(2000, 2, 4, 1);
        for (const std::string_view stage : {"Core distances", "Spanning tree", "Condensed tree"}) {
            int polls = 0;
            const auto goOn = [&](const Progress& at) { return !at.stage || at.stage != stage || ++polls < 2; };
            QVERIFY_THROWS_EXCEPTION(Cancelled, fitted(values, 2, {}, {}, goOn));
        }
    }
};

LLOYD_SUITE(HdbscanTest)

} // namespace lloyd::test

#include "hdbscan_test.moc"
