#include "compute/core/random.h"
#include "compute/methods/agglomerative/agglomerative.h"
#include "compute/methods/agglomerative/cut.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace lloyd::test {

namespace {

constexpr std::array linkages{Linkage::Ward, Linkage::Single, Linkage::Complete, Linkage::Average};
constexpr std::array linkageNames{"ward", "single", "complete", "average"};

struct KnownHierarchy {
    int rows, columns;
    Linkage linkage;
    std::array<double, 5> sizes;
    double topHeight, cutHeight, allHeights;
    std::uint32_t checksum;
};

constexpr KnownHierarchy knownHierarchies[] = {
#include "tests/fixtures/methods/agglomerative.inc"
};

/// The twin of `drawn` in agglomerative.py.
Values drawn(int rows, int columns) {
    Values values;
    std::uint64_t state = 1;
    for (int i = 0; i < rows * columns; ++i) {
        state = state * 6364136223846793005 + 1442695040888963407;
        values.push_back(static_cast<double>(state >> 44) + 600'000 * ((i / columns + i % columns) % 4));
    }
    return values;
}

/// Makes rows of a shape that is hard in some way. Their values lose nothing as float32.
Values shaped(const QString& shape, std::size_t rows, std::size_t columns) {
    Values values = clumps(rows, columns, shape == "hub" ? 1 : 7, 3);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t row = i / columns, column = i % columns;
        const std::uint64_t bits = Random(4).bits(i);
        if (shape == "grid") values[i] = static_cast<double>(column == 0 ? row % 37 : row / 37);
        if (shape == "chain") values[i] = static_cast<double>(row * row);
        if (shape == "duplicates") values[i] = static_cast<double>(bits % 4);
        if (shape == "constant column" && column == 1) values[i] = 7;
        if (shape == "one-hot") values[i] = row % columns == column ? 1 : 0;
        if (shape == "hub") values[i] = (static_cast<double>(bits % 201) - 100) * static_cast<double>(row + 10);
        // So far out, float32 rounds a centroid by as much as the rows are apart.
        if (shape == "far") values[i] = static_cast<double>(bits % 41) + (row % 5 < 2 ? 16'000'000 : 0);
    }
    return values;
}

/// Follows the merges of `result` by the definitions, in double, and describes the first that does not join two
/// clusters which are nearest to each other at its height. Any order of tied merges passes.
QString firstWrongMerge(const Values& values, std::size_t columns, Values weights, Linkage linkage,
                        const AgglomerativeResult& result) {
    const std::size_t n = values.size() / columns;
    if (result.children.size() != n - 1 || !std::ranges::is_sorted(result.distances)) return "They are out of order.";
    weights.resize(n, 1);
    const bool ward = linkage == Linkage::Ward;
    std::vector<Values> apart(n, Values(n)); // For Ward, the squares of the heights.
    for (std::size_t a = 0; a < n; ++a) {
        for (std::size_t b = 0; b < n; ++b) {
            double sum = 0;
            for (std::size_t j = 0; j < columns; ++j)
                sum += (values[a * columns + j] - values[b * columns + j]) *
                       (values[a * columns + j] - values[b * columns + j]);
            apart[a][b] = ward ? 2 * sum / (1 / weights[a] + 1 / weights[b]) : std::sqrt(sum);
        }
    }
    std::vector<std::size_t> left(n), rowOfNode(n);
    std::iota(left.begin(), left.end(), 0);
    std::iota(rowOfNode.begin(), rowOfNode.end(), 0);
    const double tolerance = ward ? 1e-7 : 2e-6;
    for (std::size_t i = 0; i + 1 < n; ++i) {
        const std::size_t a = rowOfNode.at(result.children[i][0]), b = rowOfNode.at(result.children[i][1]);
        if (std::erase(left, a) + std::erase(left, b) != 2) return QString("Merge %1 reuses a node.").arg(i);
        const double height = ward ? result.distances[i] * result.distances[i] : result.distances[i];
        const double both = weights[a] + weights[b];
        if (std::abs(height - apart[a][b]) > tolerance * height || result.counts[i] != both)
            return QString("Merge %1 is at %2, not %3.").arg(i).arg(height).arg(apart[a][b]);
        for (const std::size_t c : left) {
            const double toA = apart[a][c], toB = apart[b][c], mean = (toA * weights[a] + toB * weights[b]) / both;
            if (std::min(toA, toB) < height * (1 - tolerance)) return QString("Merge %1 is not the nearest.").arg(i);
            const double byWard = (mean * both + (toA + toB - apart[a][b]) * weights[c]) / (both + weights[c]);
            apart[a][c] = apart[c][a] =
                std::array{byWard, std::min(toA, toB), std::max(toA, toB), mean}[static_cast<int>(linkage)];
        }
        weights[a] = both;
        left.push_back(a);
        rowOfNode.push_back(a);
    }
    return {};
}

} // namespace

class AgglomerativeTest : public BackendSuite {
    Q_OBJECT

    AgglomerativeResult fitted(const Values& values, std::size_t columns, int k, Linkage linkage,
                               const Values& weights = {}) {
        return fit({values, columns, weights}, AgglomerativeOptions{k, linkage, {.backend = currentBackend()}});
    }

    Outcome run(const Points& points, const AgglomerativeOptions& options, std::vector<Frame>* frames = nullptr,
                std::shared_ptr<const Clusters> previous = {}) {
        const Settings settings = agglomerativeSettings(options);
        const FrameSink keep = [&](Frame frame) { frames->push_back(std::move(frame)); };
        return settings.method().run(
            points, {.settings = settings, .frames = frames ? keep : FrameSink(), .previous = std::move(previous)},
            pacer);
    }

private Q_SLOTS:
    void agreesWithScikitLearn_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const KnownHierarchy& known : knownHierarchies)
            QTest::addRow("%s, %d columns", linkageNames[static_cast<int>(known.linkage)], known.columns) << index++;
    }
    void agreesWithScikitLearn() {
        QFETCH(int, index);
        const KnownHierarchy& known = knownHierarchies[index];
        AgglomerativeResult result = fitted(drawn(known.rows, known.columns), known.columns, 5, known.linkage);
        std::uint32_t checksum = 0;
        for (const auto& pair : result.children)
            for (const std::int64_t node : pair) checksum = checksum * 31 + static_cast<std::uint32_t>(node);
        QCOMPARE(checksum, known.checksum);
        const Values& heights = result.distances;
        QVERIFY(std::abs(heights.back() / known.topHeight - 1) < 1e-6);
        QVERIFY(std::abs(heights.end()[-5] / known.cutHeight - 1) < 1e-6);
        QVERIFY(std::abs(std::reduce(heights.begin(), heights.end()) / known.allHeights - 1) < 1e-6);
        for (int label = 0; label < 5; ++label) QCOMPARE(std::ranges::count(result.labels, label), result.sizes[label]);
        std::ranges::sort(result.sizes);
        QVERIFY(std::ranges::equal(result.sizes, known.sizes));
    }

    void followsTheDefinition_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        const auto add = [](const char* shape, int rows, int columns) {
            QTest::addRow("%s, %d x %d", shape, rows, columns) << shape << rows << columns;
        };
        for (const int rows : {1, 2, 3, 32, 33, 1100}) add("clumps", rows, 2);
        add("clumps", 300, 1);
        add("clumps", 400, 37);
        add("weighted", 500, 3);
        add("grid", 1110, 2);
        add("chain", 600, 1);
        add("duplicates", 400, 3);
        add("constant column", 200, 3);
        add("one-hot", 90, 70);
        add("hub", 300, 100);
        add("far", 700, 2);
    }
    void followsTheDefinition() {
        QFETCH(QString, shape);
        QFETCH(int, rows);
        QFETCH(int, columns);
        const Values values = shaped(shape, rows, columns);
        Values weights;
        for (int row = 0; row < rows && shape == "weighted"; ++row) weights.push_back(1 << Random(5).bits(row) % 16);
        for (const Linkage linkage : linkages)
            QCOMPARE(firstWrongMerge(values, columns, weights, linkage, fitted(values, columns, 1, linkage, weights)),
                     "");
    }

    void heightsAreInTheUsersUnits() {
        const Values values{1e9, 1e9 + 3000, 1e9 + 10'000};
        QCOMPARE(fitted(values, 1, 1, Linkage::Single).distances, (Values{3000, 7000}));
        QCOMPARE(fitted(values, 1, 1, Linkage::Complete).distances, (Values{3000, 10'000}));
        QCOMPARE(fitted(values, 1, 1, Linkage::Average).distances, (Values{3000, 8500}));
        QCOMPARE(fitted(values, 1, 1, Linkage::Ward).distances[1], 8500 * std::sqrt(4.0 / 3));
        QCOMPARE(fitted(values, 1, 1, Linkage::Ward, {0.25, 0.25, 0.25}).distances[0], 1500.0);
    }

    void aRowOfNoWeightJoinsTheNearestAndBridgesNothing() {
        for (const Linkage linkage : linkages) {
            const AgglomerativeResult result = fitted({0, 4, 8, 12, 30, 90}, 1, 9, linkage, {2, 0, 0, 1, 1, 0});
            QCOMPARE(result.labels, (std::vector{0, 0, 2, 2, 1, 1}));
            QCOMPARE(result.sizes, (Values{2, 1, 1}));
            QCOMPARE(result.distances[3], linkage == Linkage::Ward ? 12 * std::sqrt(4.0 / 3) : 12);
        }
    }

    void equalRowsAreNeverParted() {
        for (const Linkage linkage : linkages) {
            const AgglomerativeResult result = fitted({0.0, 5, -0.0, 5, 0.0}, 1, 4, linkage);
            QCOMPARE(result.labels, (std::vector{0, 1, 0, 1, 0}));
            QCOMPARE(result.notes.at(0), "The data has only 2 distinct points, so it makes 2 clusters and not 4.");
            QCOMPARE(fitted({3, 3, 3, 3}, 2, 2, linkage).sizes, Values{2});
        }
    }

    void onlyDistinctRowsCountTowardsTheLimit() {
        Values values(mostRowsForAllPairs + 1);
        std::iota(values.begin(), values.end(), 0);
        for (const Linkage linkage : {Linkage::Complete, Linkage::Average})
            LLOYD_VERIFY_CONTAINS(errorFrom([&] { fitted(values, 1, 2, linkage); }), "at most 30,000");
        for (double& value : values) value = std::fmod(value, 50);
        QCOMPARE(fitted(values, 1, 2, Linkage::Complete).distances.back(), 49.0);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { fitted(values, 1, 0, Linkage::Ward); }), "k is 0");
    }

    void framesMergeInOrderAndKeepLabels() {
        const Values values = clumps(70'000, 2, 9, 1);
        const auto points = load(rowsOf({values, 2}));
        std::vector<Frame> frames;
        const Outcome outcome = run(*points, {.k = 4}, &frames);
        QVERIFY(frames.size() > 40 && frames.size() <= 60);
        QVERIFY(std::ranges::is_sorted(frames, {}, &Frame::objective));
        QCOMPARE(frames.back().shown, outcome.last.shown);
        std::vector<std::int32_t> before;
        for (const Frame& frame : frames) {
            const agglomerative::Cut& cut = agglomerative::cutOf(frame);
            QVERIFY(!cut.hasNoise && cut.count() <= 1024 && (frame.labelledBy == nullptr) == (cut.mosaic != nullptr));
            const Partition partition = (cut.mosaic ? *cut.mosaic : cut).partition(*points, pacer);
            const std::vector<std::int32_t> labels = widened(partition.labels);
            if (frame.assigns()) {
                QVERIFY(std::ranges::equal(partition.sizes(pacer) | std::views::take(cut.count()), frame.sizes));
                const std::vector<std::size_t> some{0, 999, 69'999};
                QCOMPARE(widened(cut.labelsAt(*points, some, pacer)),
                         (std::vector{labels[0], labels[999], labels.back()}));
            }
            if (frame.assigns() && !before.empty()) {
                std::uint64_t moved = 0;
                for (std::size_t row = 0; row < labels.size(); ++row) moved += labels[row] != before[row];
                QCOMPARE(moved, frame.moved);
                QCOMPARE(std::ranges::count_if(before, [&](int label) { return label >= cut.count(); }), moved);
            }
            if (frame.labelledBy) before = labels;
        }
        QCOMPARE(before, widened(outcome.labels));
        QCOMPARE(run(*points, {.k = 65'535}, &frames, outcome.last.shown).last.sizes.size(), 65'535U);
    }

    void anotherCutReusesTheHierarchy() {
        const Values values = clumps(900, 3, 9, 1);
        const auto points = load(rowsOf({values, 3}));
        const Outcome first = run(*points, {.k = 4}), second = run(*points, {.k = 300}, nullptr, first.last.shown);
        QCOMPARE(agglomerative::cutOf(second.last).hierarchy, agglomerative::cutOf(first.last).hierarchy);
        QCOMPARE(widened(second.labels), widened(run(*points, {.k = 300}).labels));
        QCOMPARE(widened(run(*points, {30, Linkage::Single}, nullptr, first.last.shown).labels),
                 widened(run(*points, {30, Linkage::Single}).labels));
        QCOMPARE(widened(second.last.shown->labelNewRows(*points, *points, pacer).labels), widened(second.labels));
    }

    void canBeCancelledAtAnyPoll() {
        const Values values = clumps(120, 3, 4, 1);
        const auto points = load(rowsOf({values, 3}));
        for (const Linkage linkage : linkages) {
            int polls = 0;
            pacer = Pacer([&](const Progress&) { return ++polls > 0; });
            const std::vector<std::int32_t> labels = widened(run(*points, {3, linkage}).labels);
            for (int stop = 1; stop < polls / 2; stop += 3) {
                pacer = Pacer([left = stop](const Progress&) mutable { return --left > 0; });
                QVERIFY_THROWS_EXCEPTION(Cancelled, run(*points, {3, linkage}));
            }
            pacer = Pacer();
            QCOMPARE(widened(run(*points, {3, linkage}).labels), labels);
        }
    }

    void aFullGpuLeavesTheWorkToTheCpu() {
        if (currentBackend() != BackendChoice::Cuda) return;
        backend = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 1 << 20}).backend;
        for (const auto& [rows, linkage] : {std::pair{20'000, Linkage::Ward}, {1000, Linkage::Average}}) {
            const Values values = clumps(rows, 3, 9, 1);
            const Outcome outcome = run(*load(rowsOf({values, 3})), {7, linkage});
            LLOYD_VERIFY_CONTAINS(QString::fromStdString(outcome.summary.notes.at(0)), "ran on the CPU");
            QCOMPARE(widened(outcome.labels), fitted(values, 3, 7, linkage).labels);
        }
    }
};

LLOYD_SUITE(AgglomerativeTest)

} // namespace lloyd::test

#include "agglomerative_test.moc"
