#include "compute/core/random.h"
#include "compute/maps/cpu/map_passes.h"
#include "compute/maps/curve.h"
#include "compute/maps/near_rows.h"
#include "compute/maps/neighbor_map.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <lloyd/map.h>

#include <numeric>

namespace lloyd::test {
namespace {

using namespace maps;

/// Row i lies in group i mod `groups`, and the groups lie far apart in different directions.
Values separateGroups(std::size_t rows, std::size_t columns, std::size_t groups) {
    Values values(rows * columns);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = Random(1).uniform(i) + (i % columns == i / columns % groups ? 10 : 0);
    return values;
}

/// How many of the first `rows` rows have a row of another group nearest to them on the map.
int strays(std::span<const float> places, std::size_t rows, std::size_t groups) {
    int count = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        std::pair<float, std::size_t> nearest{INFINITY, row + 1};
        for (std::size_t other = 0; other < rows; ++other) {
            const float dx = places[2 * row] - places[2 * other], dy = places[2 * row + 1] - places[2 * other + 1];
            if (other != row) nearest = std::min(nearest, {dx * dx + dy * dy, other});
        }
        count += nearest.second % groups != row % groups ? 1 : 0;
    }
    return count;
}

bool isInView(std::span<const float> places) {
    return std::ranges::all_of(places, [](float value) { return std::abs(value) < 100; });
}

} // namespace

class MapTest : public BackendSuite {
    Q_OBJECT

    NeighborMap mapOf(const Values& values, std::size_t columns, const MapSettings& settings = {}) {
        return makeMap(*load(rowsOf({values, columns})), settings, pacer);
    }

    /// Each row's neighbours, found on the CPU.
    Buffer<NeighborKey> search(const Dataset& dataset, int count, SearchPlan plan) {
        const auto passes = cpu::makeMapPasses(dataset.view(), pacer);
        const auto pitch = static_cast<int>(roundUp(dataset.info().columns, 4));
        const Rows rows{passes->allocate<float>(dataset.info().rows * pitch), dataset.info().rows, pitch};
        passes->copyRows({{}, rows.values.get(), pitch, nullptr, 1});
        return passes->download(nearRows(*passes, rows, count, plan, Random(0), pacer), rows.count * count);
    }

private Q_SLOTS:
    void theCurveIsThatOfUmapLearn() {
        for (const auto [minDistance, a, b] :
             {std::array{0.0, 1.9328, 0.7905}, {0.1, 1.5769, 0.8951}, {0.5, 0.5830, 1.3342}, {1.0, 0.1150, 1.9292}}) {
            const Curve curve = fitCurve(minDistance);
            QVERIFY2(std::abs(curve.a - a) < 1e-3 && std::abs(curve.b - b) < 1e-3,
                     qPrintable(QString::number(minDistance)));
        }
    }

    void powersAreAccurate() {
        for (int step = -400; step <= 400; ++step) {
            const float exponent = static_cast<float>(step) / 11;
            QVERIFY(std::abs(binaryPower(exponent) / std::exp2(exponent) - 1) < 2e-4);
            QVERIFY(std::abs(binaryLog(std::exp2(exponent)) - exponent) < 2e-4);
        }
    }

    void weightsFollowTheDefinition() {
        // Row 0 has neighbours at 1, 3 and 5. Their weights 1, w and w² must sum to log₂ 4, so w is 0.618.
        std::array lists{keyOf(1, 0, 1), keyOf(9, 0, 2), keyOf(25, 0, 3)};
        WeighNeighbors{lists.data(), 3, 2, false}(0);
        for (int i = 0; i < 3; ++i) {
            QCOMPARE(targetOf(lists[i]), i + 1U);
            QVERIFY(std::abs(weightOf(lists[i]) / double{wholeWeight} - std::pow(0.618034, i)) < 1e-3);
        }
    }

    void theUnionIsFuzzyAndAHubKeepsItsHeaviestEdges() {
        constexpr std::uint32_t eighth = wholeWeight / 8;
        const std::array lists{edgeTo(1, 4 * eighth), edgeTo(0, 4 * eighth), edgeTo(0, eighth), edgeTo(0, 3 * eighth),
                               edgeTo(0, 2 * eighth)};
        const std::array<std::uint64_t, 6> starts{0, 3, 4, 5, 6, 7};
        const std::array<std::uint32_t, 5> places{0, 1, 2, 3, 4};
        std::array<Edge, 7> edges{};
        for (std::size_t row = 0; row < lists.size(); ++row)
            JoinEdges{{lists.data(), 1}, {places.data(), places.data(), starts.data(), edges.data()}}(row);
        QCOMPARE(edges, (std::array{edgeTo(1, 6 * eighth), edgeTo(3, 3 * eighth), edgeTo(4, 2 * eighth),
                                    edgeTo(0, 6 * eighth), lists[2], lists[3], lists[4]}));
    }

    void oneCellIsExactAndManyFindNearlyAll() {
        constexpr std::size_t rows = 2001, columns = 9, count = 14;
        const Values values = clumps(rows, columns, 5, 1);
        const Dataset dataset(rowsOf({values, columns}), pacer);
        const auto exact = search(dataset, count, {}), near = search(dataset, count, {44, 16});
        for (std::uint32_t row = 0; row < rows; row += 100) {
            const std::vector<float> point = rowsAt(dataset.view(), std::array<std::size_t, 1>{row});
            std::vector<NeighborKey> keys;
            for (std::uint32_t other = 0; other < rows; ++other)
                if (other != row)
                    keys.push_back(keyOf(dataset.view().squaredDistance(other, point.data()), row, other));
            std::ranges::sort(keys);
            QVERIFY(std::equal(keys.begin(), keys.begin() + count, &exact[row * count]));
        }
        const int same = std::inner_product(exact.begin(), exact.end(), near.begin(), 0, std::plus(), std::equal_to());
        QVERIFY(same > 0.98 * rows * count);

        // Cells beyond a row's last neighbour cannot hold a nearer one, and a shorter reach loses a few.
        const auto everyCell = search(dataset, count, {44, 44}), hasty = search(dataset, count, {44, 44, 0.3F});
        QVERIFY(std::equal(exact.begin(), exact.end(), everyCell.begin()));
        QVERIFY(!std::equal(exact.begin(), exact.end(), hasty.begin()));
    }

    void aLargeTableIsSearchedByCells() {
        // A quarter of the rows are equal, so that their cell has to be dealt into parts.
        constexpr std::size_t rows = 10'001, columns = 1000;
        Values values = separateGroups(rows, columns, 8);
        for (std::size_t i = 0; i < values.size(); ++i)
            if (i / columns >= 7500) values[i] = 0.5;
        const NeighborMap map = mapOf(values, columns);
        QVERIFY(!map.exact && map.epochs == 200);
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(map.notes.at(0)), "approximate");
        QCOMPARE(strays(map.coordinates, 800, 8), 0);
        std::uint64_t hash = 0;
        for (const float value : map.coordinates) hash = mixBits(hash + floatBits(value));
        QCOMPARE(hash, 15354198970361367467U);
    }

    void groupsStayApart_data() {
        QTest::addColumn<Values>("extra");
        QTest::newRow("alone") << Values();
        QTest::newRow("a far outlier") << Values(12, 1e12);
        QTest::newRow("many equal rows") << Values(1200, -5);
        QTest::newRow("a hub") << Values(12, 2.5);
    }
    void groupsStayApart() {
        QFETCH(Values, extra);
        Values values = separateGroups(400, 12, 4);
        for (std::size_t row = 0; row < 400; ++row) values[row * 12 + 11] = 7;
        values.insert(values.end(), extra.begin(), extra.end());
        const NeighborMap map = mapOf(values, 12);
        QVERIFY(map.exact && map.notes.empty() && isInView(map.coordinates));
        QCOMPARE(strays(map.coordinates, 400, 4), 0);
    }

    void tinyAndFlatTablesHaveMaps() {
        for (const std::size_t rows : {1, 2, 3, 5, 15, 33}) {
            Values line(rows);
            std::iota(line.begin(), line.end(), 0);
            for (const Values& values : {line, Values(rows, 3)}) {
                const NeighborMap map = mapOf(values, 1);
                QVERIFY(map.coordinates.size() == 2 * rows && isInView(map.coordinates));
                QCOMPARE(map.notes.size(), rows > 1 && rows < 15 ? 1U : 0U);
            }
        }
    }

    void theCosineIgnoresLengths() {
        Values values = separateGroups(300, 6, 4);
        for (std::size_t i = 0; i < values.size();
             ++i) // Every fourth row becomes zeros, which are a group of their own.
            values[i] = i / 6 % 4 == 3 ? 0 : std::ldexp(values[i], static_cast<int>(i / 6 % 11));
        QCOMPARE(strays(mapOf(values, 6, {.cosine = true}).coordinates, 300, 4), 0);

        const MapResult result = neighborMap({values, 6}, {.cosine = true, .execution = {currentBackend()}});
        for (std::size_t i = 0; i < 600; ++i) QCOMPARE(std::isnan(result.coordinates[i]), i / 2 % 4 == 3);
        QCOMPARE(result.notes.size(), 1U);
    }

    void watchingChangesNothingAndCanCancel() {
        const Values values = separateGroups(100, 4, 2);
        const auto points = load(rowsOf({values, 4}));
        std::vector<int> epochs;
        const MapWatcher watcher{
            [&](std::span<const float> places, int epoch, int) { epochs.push_back(places.size() == 200 ? epoch : -1); },
            INFINITY, 200};
        QCOMPARE(makeMap(*points, {}, pacer, watcher).coordinates, makeMap(*points, {}, pacer).coordinates);
        QCOMPARE(epochs, (std::vector{0, 200, 400}));

        epochs.clear();
        Pacer impatient([&](const Progress&) { return epochs.size() < 2; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, makeMap(*points, {}, impatient, watcher));
        QCOMPARE(epochs.size(), 2U);
    }

    void theCpuTakesOverWhereTheGpuIsFull() {
        if (currentBackend() != BackendChoice::Cuda) return;
        const Values values = separateGroups(12'000, 100, 3);
        const NeighborMap roomy = mapOf(values, 100);
        backend = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 4 << 20}).backend;
        const NeighborMap cramped = mapOf(values, 100);
        QCOMPARE(cramped.coordinates, roomy.coordinates);
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(cramped.notes.at(0)), "the CPU made it");
    }

    void badSettingsAreNamed() {
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { mapOf({1, 2}, 1, {.neighbors = 1}); }), "neighbours");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { mapOf({1, 2}, 1, {.minDistance = NAN}); }), "minimum distance");
    }
};

LLOYD_SUITE(MapTest)

} // namespace lloyd::test

#include "map_test.moc"
