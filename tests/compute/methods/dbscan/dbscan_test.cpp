#include "compute/methods/dbscan/dbscan.h"

#include "compute/core/random.h"
#include "compute/methods/dbscan/density_clusters.h"
#include "compute/methods/dbscan/scan.h"
#include "compute/methods/dbscan/steps.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <numbers>
#include <numeric>
#include <random>

namespace lloyd::test {
namespace {

using Ints = std::vector<std::int32_t>;

struct KnownAnswer {
    const char* name;
    std::size_t columns;
    double divisor, eps;
    int minSamples;
    bool weighted;
    std::string_view marks;
};

const KnownAnswer knownAnswers[] = {
#include "tests/fixtures/methods/dbscan.inc"
};

/// DBSCAN by its definition, with a list of neighbours for each row.
struct PlainDbscan {
    PlainDbscan(const Values& values, std::size_t columns, double eps, int minSamples, const Values& weights = {})
        : neighbors(values.size() / columns), labels(neighbors.size(), -1), hops(neighbors.size(), -1) {
        const std::size_t rows = neighbors.size();
        std::vector<bool> core(rows);
        for (std::size_t row = 0; row < rows; ++row) {
            double weight = 0;
            for (std::size_t other = 0; other < rows; ++other) {
                double squared = 0;
                for (std::size_t j = 0; j < columns; ++j)
                    squared += std::pow(values[row * columns + j] - values[other * columns + j], 2);
                if (squared > eps * eps) continue;
                neighbors[row].emplace_back(squared, other);
                weight += weights.empty() ? 1 : weights[other];
            }
            core[row] = weight >= minSamples;
            if (core[row]) coreRows.push_back(row);
        }
        std::vector<std::size_t> seeds(rows);
        for (const std::size_t seed : coreRows) {
            if (hops[seed] >= 0) continue;
            hops[seed] = 0;
            std::vector queue{seed};
            for (std::size_t next = 0; next < queue.size(); ++next) {
                seeds[queue[next]] = seed;
                for (const auto& [squared, other] : neighbors[queue[next]]) {
                    if (!core[other] || hops[other] >= 0) continue;
                    hops[other] = hops[queue[next]] + 1;
                    queue.push_back(other);
                }
            }
        }
        std::map<std::size_t, int> numbers;
        for (std::size_t row = 0; row < rows; ++row) {
            std::erase_if(neighbors[row], [&](const auto& each) { return !core[each.second]; });
            if (neighbors[row].empty()) continue;
            const std::size_t seed = seeds[std::ranges::min(neighbors[row]).second];
            labels[row] = numbers.emplace(seed, numbers.size()).first->second;
        }
    }

    std::vector<std::vector<std::pair<double, std::size_t>>> neighbors;
    Ints labels, hops;
    std::vector<std::size_t> coreRows;
};

/// Rows in the plane, each made by `place` from its group and two standard normal numbers. `noise` more are uniform.
Values planeOf(int rows, int groups, int noise, const auto& place) {
    Values values;
    const Random random(5);
    for (int row = 0; row < rows + noise; ++row) {
        const Random own = random.fork(row);
        const double radius = std::sqrt(-2 * std::log(1 - own.uniform(0))),
                     turn = 2 * std::numbers::pi * own.uniform(1);
        const auto [x, y] = row < rows ? place(row % groups, std::numbers::pi * own.uniform(2)) : std::pair(0.0, 0.0);
        values.push_back(row < rows ? x + radius * std::cos(turn) : 100 * own.uniform(3) - 50);
        values.push_back(row < rows ? y + radius * std::sin(turn) : 100 * own.uniform(4) - 50);
    }
    return values;
}

const dbscan::DensityClusters& stateOf(const Frame& frame) {
    return dynamic_cast<const dbscan::DensityClusters&>(*frame.shown);
}

} // namespace

class DbscanTest : public BackendSuite {
    Q_OBJECT

    static DbscanResult scan(const Values& values, std::size_t columns, double eps, int minSamples,
                             const Values& weights = {}) {
        return fit({values, columns, weights}, DbscanOptions{eps, minSamples, {currentBackend()}});
    }

    std::vector<Frame> framesOf(const Points& points, double eps, int minSamples, const Frame* previous = nullptr) {
        std::vector<Frame> frames;
        dbscanMethod().run(points,
                           {.settings = settingsOf(DbscanOptions{eps, minSamples}),
                            .frames = [&](Frame frame) { frames.push_back(std::move(frame)); },
                            .previous = previous ? previous->shown : nullptr},
                           pacer);
        return frames;
    }

private Q_SLOTS:
    void agreesWithScikitLearn_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const KnownAnswer& each : knownAnswers) QTest::newRow(each.name) << index++;
    }
    void agreesWithScikitLearn() {
        QFETCH(int, index);
        const KnownAnswer& known = knownAnswers[index];
        std::minstd_rand random; // NOLINT(bugprone-random-generator-seed): the script draws the same numbers.
        Values values, weights;
        for (std::size_t i = 0; i < known.marks.size() * known.columns; ++i) {
            const std::size_t noise = random(), whole = noise % 23 + noise / 23 % 23 + 35 * (i / known.columns % 4);
            values.push_back(static_cast<double>(whole) / known.divisor);
        }
        for (std::size_t row = 0; known.weighted && row < known.marks.size(); ++row)
            weights.push_back(static_cast<int>(row / 4 % 4));
        const DbscanResult result = scan(values, known.columns, known.eps, known.minSamples, weights);

        std::string marks;
        for (const int label : result.labels) marks += label < 0 ? '.' : '+';
        std::map<int, char> letters; // scikit-learn numbers the clusters by their first core rows.
        for (const std::size_t row : result.coreRows)
            marks[row] = letters.emplace(result.labels[row], 'A' + letters.size()).first->second;
        QCOMPARE(QByteArray::fromStdString(marks), QByteArray::fromStdString(std::string(known.marks)));
    }

    void followsTheDefinition_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<double>("eps");
        QTest::addColumn<int>("minSamples");
        QTest::addColumn<bool>("weighted");
        QTest::newRow("one row") << 1 << 2 << 1.0 << 1 << false;
        QTest::newRow("one leaf") << 32 << 2 << 6.0 << 3 << false;
        QTest::newRow("a leaf and a row") << 33 << 2 << 6.0 << 3 << false;
        QTest::newRow("one column") << 1000 << 1 << 0.09 << 5 << false;
        QTest::newRow("two columns") << 4500 << 2 << 0.6 << 6 << false;
        QTest::newRow("over 256 clusters") << 2000 << 2 << 0.4 << 1 << false;
        QTest::newRow("three columns") << 2049 << 3 << 2.3 << 8 << false;
        QTest::newRow("whole nodes are counted") << 2500 << 2 << 9.0 << 450 << false;
        QTest::newRow("17 columns") << 1200 << 17 << 13.0 << 4 << false;
        QTest::newRow("50 columns") << 700 << 50 << 27.5 << 4 << false;
        QTest::newRow("weights") << 2000 << 2 << 1.0 << 9 << true;
        QTest::newRow("weights, wide radius") << 2000 << 3 << 8.0 << 150 << true;
    }
    void followsTheDefinition() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(double, eps);
        QFETCH(int, minSamples);
        QFETCH(bool, weighted);
        const Values values = clumps(rows, columns, 7, 3);
        Values weights;
        for (int row = 0; weighted && row < rows; ++row) weights.push_back(row % 5 * 0.75);
        const PlainDbscan plain(values, columns, eps, minSamples, weights);
        QVERIFY(!plain.coreRows.empty());
        const DbscanResult result = scan(values, columns, eps, minSamples, weights);
        QCOMPARE(result.coreRows, plain.coreRows);
        QCOMPARE(result.labels, plain.labels);

        Values sizes(result.sizes.size() + 1);
        for (int row = 0; row < rows; ++row) sizes[plain.labels[row] + 1] += weighted ? weights[row] : 1;
        QCOMPARE(result.noise, sizes.front());
        QCOMPARE(result.sizes, Values(sizes.begin() + 1, sizes.end()));
        QCOMPARE(predict({values, static_cast<std::size_t>(columns)}, result.model, {currentBackend()}), plain.labels);
    }

    void pairsAtExactlyEpsAreNeighbors_data() {
        QTest::addColumn<double>("origin");
        QTest::addColumn<double>("step");
        QTest::newRow("whole numbers") << 1.7e9 << 1.0;
        QTest::newRow("tenths") << 0.0 << 0.1;
        QTest::newRow("degrees") << 59.9 << 0.0003;
        QTest::newRow("huge") << 0.0 << 7e30;
    }
    void pairsAtExactlyEpsAreNeighbors() {
        QFETCH(double, origin);
        QFETCH(double, step);
        Values grid;
        for (int x = 0; x < 60; ++x)
            for (int y = 0; y < 60; ++y) grid.insert(grid.end(), {origin + x * step, origin + y * step});
        const DbscanResult result = scan(grid, 2, step, 5);
        QCOMPARE(result.coreRows.size(), 58U * 58);
        QCOMPARE(result.sizes, Values{60 * 60 - 4});
        QCOMPARE(scan(grid, 2, step * (1 - 1e-9), 2).noise, 60 * 60);
        QCOMPARE(scan(grid, 2, 5 * step, 81).coreRows.size(), 50U * 50); // The 81 include (3, 4).
    }

    void aBorderRowJoinsItsNearestCore() {
        // The rows at 10 and 30 are border rows. The first is nearer to the later cluster, and the second is midway.
        const Values values{10, 3, 0, -1, -2, 15, 20, 20, 25, 30, 35, 40, 41, 42};
        const Values weights{0, 1, 9, 9, 9, 1, 9, 9, 1, 0, 1, 9, 9, 9};
        QCOMPARE(scan(values, 1, 7, 9, weights).labels, (Ints{0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 2, 2, 2, 2}));
    }

    void fractionalWeightsAddUp() {
        QCOMPARE(scan(Values(10, 0), 1, 1, 7, Values(10, 0.7)).coreRows.size(), 10U);
        QCOMPARE(scan(Values(10, 0), 1, 1, 7, Values(10, 0.6999)).coreRows.size(), 0U);
    }

    void anEpsBelowTheDigitsGetsANote() {
        const auto notesFor = [&](double span, double eps) {
            Values seconds;
            for (int i = 0; i < 1000; ++i) seconds.push_back(1.7e9 + std::floor(span * Random(1).uniform(i)));
            return scan(seconds, 1, eps, 1).notes;
        };
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(notesFor(1e8, 5).at(0)), "7 digits");
        QVERIFY(notesFor(1e8, 600).empty());
        QVERIFY(notesFor(3e7, 1).empty()); // These whole numbers are held exactly.
    }

    void hardDataIsSound() {
        constexpr int rows = 100'000;
        QCOMPARE(scan(Values(3UL * rows, 7.5), 3, 1e-9, 5).sizes, Values{rows});
        QCOMPARE(scan(Values(3UL * rows, 7.5), 3, 0, rows).coreRows.size(), std::size_t{rows});
        QCOMPARE(scan(Values(3UL * rows, 7.5), 3, 0, rows + 1).noise, rows);
        const Values wide = clumps(rows, 9, 5, 1);
        QCOMPARE(scan(wide, 9, 1e300, 5).sizes, Values{rows});
        QCOMPARE(scan(wide, 9, 200, rows / 2).sizes, Values{rows});
        QCOMPARE(scan(wide, 9, 1e-300, 2).noise, rows);

        const Values plane = clumps(1500, 2, 5, 2);
        Values padded;
        for (std::size_t i = 0; i < plane.size(); i += 2) padded.insert(padded.end(), {plane[i], 4, plane[i + 1]});
        padded.insert(padded.end(), {1e13, 4, 0, 0, 4, -1e13});
        Ints expected = scan(plane, 2, 0.8, 5).labels;
        expected.insert(expected.end(), {-1, -1});
        QCOMPARE(scan(padded, 3, 0.8, 5).labels, expected);
    }

    void refusesBadInput() {
        Values line(65'536);
        std::iota(line.begin(), line.end(), 0);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { scan(line, 1, 0.5, 1); }), "65,535 clusters, which is the limit. Raise");
        line.pop_back();
        QCOMPARE(scan(line, 1, 0.5, 1).labels.back(), 65'534);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { scan(line, 1, -1, 1); }), "eps is -1");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { scan(line, 1, NAN, 1); }), "eps is nan");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { scan(line, 1, 1, 0); }), "min_samples is 0");
    }

    void newRowsTakeTheNearestCoreWithinEps() {
        const Values values{0, 1, 2, 3, 10, 11, 12, 13}, fresh{-0.1, 0, 3, 3.1, 6.5, 10.2, 13.5};
        QCOMPARE(predict({fresh, 1}, scan(values, 1, 1, 3).model), (Ints{-1, 0, 0, -1, -1, 1, -1}));
        QCOMPARE(predict({fresh, 1}, scan(values, 1, 1, 4).model), Ints(7, -1));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { predict({values, 2}, scan(values, 1, 1, 3).model); }), "the model has 1");
    }

    void suggestsAnEpsThatFindsTheGroups_data() {
        QTest::addColumn<Values>("values");
        QTest::addColumn<int>("groups");
        const auto blob = [](int group, double) { return std::pair(14.0 * group - 30, 25.0 * (group % 2)); };
        const auto ring = [](int group, double angle) {
            return std::pair(15 * (group + 1) * std::cos(2 * angle), 15 * (group + 1) * std::sin(2 * angle));
        };
        const auto moon = [](int group, double angle) {
            return std::pair(20 * (std::cos(angle) + group), (20 * std::sin(angle) - 5) * (1 - 2 * group));
        };
        QTest::newRow("blobs") << planeOf(1200, 5, 0, blob) << 5;
        QTest::newRow("blobs in noise") << planeOf(1200, 5, 800, blob) << 5;
        QTest::newRow("rings") << planeOf(1200, 3, 0, ring) << 3;
        QTest::newRow("moons in noise") << planeOf(1200, 2, 150, moon) << 2;
    }
    void suggestsAnEpsThatFindsTheGroups() {
        QFETCH(Values, values);
        QFETCH(int, groups);
        const DbscanResult result = scan(values, 2, 0, 5);
        std::set<int> found;
        for (int group = 0; group < groups; ++group) {
            std::map<int, int> rowsOfLabel;
            for (int row = group; row < 1200; row += groups) ++rowsOfLabel[result.labels[row]];
            const auto [label, rows] =
                *std::ranges::max_element(rowsOfLabel, {}, [](auto& each) { return each.second; });
            QVERIFY(label >= 0 && found.insert(label).second && rows > 0.97 * 1200 / groups);
        }
        QVERIFY(result.noise >= 0.7 * (static_cast<double>(result.labels.size()) - 1200));
        QCOMPARE(scan(values, 2, result.eps, 5).labels, result.labels);
    }

    void clustersGrowOutwardsFromTheirSeeds() {
        const Values values = clumps(2500, 2, 4, 3);
        const auto points = load(rowsOf({values, 2}));
        const PlainDbscan plain(values, 2, 0.7, 6);
        const std::vector<Frame> frames = framesOf(*points, 0.7, 6);
        QVERIFY(frames.size() > 20 && frames.size() <= 60 && !frames.front().labelledBy);
        std::size_t joinedBefore = 0;
        for (const Frame& frame : std::span(frames).subspan(1)) {
            const Partition partition = frame.labelledBy->partition(*points, pacer);
            Values sizes = frame.sizes;
            sizes.push_back(frame.noise);
            QCOMPARE(partition.sizes(pacer), sizes);
            if (frame.step != &dbscan::steps::grow) continue;

            // The newest cluster has all the core rows up to some number of hops from its seed, and none beyond.
            int farthestIn = 0, nearestOut = INT_MAX;
            std::size_t joined = 0;
            for (const std::size_t row : plain.coreRows) {
                const bool isIn = partition.clusterOf(row) == plain.labels[row];
                joined += isIn;
                if (plain.labels[row] != partition.clusters - 1) continue;
                if (isIn) farthestIn = std::max(farthestIn, plain.hops[row]);
                if (!isIn) nearestOut = std::min(nearestOut, plain.hops[row]);
            }
            QVERIFY(farthestIn <= nearestOut && joined > std::exchange(joinedBefore, joined));
        }
        QCOMPARE(joinedBefore, plain.coreRows.size());
    }

    void theCurveSaysHowManyRowsAreCore() {
        const Values values = clumps(2000, 3, 4, 3);
        const auto points = load(rowsOf({values, 3}));
        const auto curve = stateOf(framesOf(*points, 1, 7).back()).scan->curve;
        for (const double share : {0.1, 0.5, 0.95}) {
            QVERIFY(std::ssize(scan(values, 3, curve->at(share) * 0.999, 7).coreRows) < 2000 * share);
            QVERIFY(std::ssize(scan(values, 3, curve->at(share) * 1.002, 7).coreRows) >= 2000 * share);
        }
        const Outcome unwatched = dbscanMethod().run(*points, {settingsOf(DbscanOptions{1, 7})}, pacer);
        QVERIFY(!stateOf(unwatched.last).scan->curve);
    }

    void aDragReusesTheCurveAndKeepsColors() {
        const Values values = clumps(3000, 2, 3, 8);
        const auto points = load(rowsOf({values, 2}));
        const Frame first = framesOf(*points, 0.6, 6).back(), next = framesOf(*points, 0.75, 6, &first).back();
        const Labels before = first.shown->rowLabels(*points, pacer), after = next.shown->rowLabels(*points, pacer);
        QCOMPARE(widened(after), widened(framesOf(*points, 0.75, 6).back().shown->rowLabels(*points, pacer)));
        QCOMPARE(stateOf(next).scan->curve, stateOf(first).scan->curve);
        QVERIFY(stateOf(framesOf(*points, 0.6, 7, &first).back()).scan->curve != stateOf(first).scan->curve);
        for (std::size_t row = 0; row < before.size(); ++row)
            if (before[row] < first.shown->count() && first.sizes[before[row]] > 500)
                QCOMPARE(next.shown->ids[after[row]], first.shown->ids[before[row]]);
    }

    void canBeCancelledInEveryStage() {
        const Values values = clumps(3000, 2, 4, 3);
        for (const std::string_view stage : {"Tree", "k-distances", "Trials", "Cores", "Links", "Borders"}) {
            const auto goesOn = [&](const Progress& progress) { return !progress.stage || progress.stage != stage; };
            QVERIFY_THROWS_EXCEPTION(Cancelled, fit({values, 2}, DbscanOptions{0, 5, {currentBackend()}}, goesOn));
        }
    }

    void aFullGpuLeavesTheWorkToTheCpu() {
        if (currentBackend() == BackendChoice::Cpu) QSKIP("This needs a GPU.");
        const Values values = clumps(200'000, 2, 4, 3);
        backend = openBackendWith(currentBackend(), {.deviceBytes = 4 << 20}).backend;
        const auto points = load(rowsOf({values, 2}));
        const Outcome outcome = dbscanMethod().run(*points, {settingsOf(DbscanOptions{0.1, 5})}, pacer);
        QCOMPARE(outcome.summary.notes.size(), 1U);
        QCOMPARE(outcome.last.sizes, scan(values, 2, 0.1, 5).sizes);
    }
};

LLOYD_SUITE(DbscanTest)

} // namespace lloyd::test

#include "dbscan_test.moc"
