#include "compute/core/random.h"
#include "compute/neighbors/exact_row.h"
#include "compute/neighbors/host_mirror.h"
#include "compute/neighbors/neighbors.h"
#include "compute/neighbors/summary.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QScopeGuard>
#include <hwy/targets.h>

#include <numbers>
#include <numeric>

namespace lloyd::test {

namespace {

double inDouble(Metric metric, const double* a, const double* b, std::size_t columns) {
    double l1 = 0, squares = 0, dot = 0, aa = 0, bb = 0;
    for (std::size_t j = 0; j < columns; ++j) {
        l1 += std::abs(a[j] - b[j]);
        squares += (a[j] - b[j]) * (a[j] - b[j]);
        dot += a[j] * b[j];
        aa += a[j] * a[j];
        bb += b[j] * b[j];
    }
    return std::array{l1, std::sqrt(squares), 1 - dot / std::sqrt(aa * bb), dot}.at(static_cast<int>(metric));
}

/// The definition in `pair_rules.h`, one cell at a time.
std::vector<float> plainMatrix(const PairView& view) {
    std::vector<float> cells;
    withMetric(view.metric, [&]<Metric Kind> {
        for (std::size_t row = 0; row < view.first.rows; ++row) {
            for (std::size_t column = 0; column < view.second.rows; ++column) {
                float sum = 0;
                for (int j = 0; j < view.first.columns; ++j)
                    sum = addToCell<Kind>(sum, view.first.at(row, j), view.second.at(column, j));
                cells.push_back(finishCell<Kind>(sum, view.scale));
            }
        }
    });
    return cells;
}

Values counting(std::size_t count) {
    Values values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

} // namespace

class DistancesTest : public BackendSuite {
    Q_OBJECT

    static DistanceOptions optionsFor(Metric metric, const Values& other, std::size_t columns) {
        DistanceOptions options{metric};
        if (!other.empty()) options.other = DataView{other, columns};
        options.execution.backend = currentBackend();
        return options;
    }

    static Values matrixOf(Metric metric, const Values& values, std::size_t columns, const Values& other = {}) {
        Values all;
        distances({values, columns}, optionsFor(metric, other, columns),
                  [&](std::span<const double> cells) { all.insert(all.end(), cells.begin(), cells.end()); });
        return all;
    }

    /// Values that narrowing has to round.
    static Values awkward(std::size_t rows, std::size_t columns, std::uint64_t seed) {
        Values values = clumps(rows, columns, 5, seed);
        for (double& value : values) value /= 3;
        return values;
    }

    static void addShapes(const std::vector<std::array<int, 3>>& shapes) {
        QTest::addColumn<Metric>("metric");
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("others"); // 0 for the table with itself.
        QTest::addColumn<int>("columns");
        for (int metric = 0; const char* name : {"L1", "Euclidean", "cosine", "dot"}) {
            for (const auto& [rows, others, columns] : shapes)
                QTest::addRow("%s, %d by %d of %d", name, rows, others, columns)
                    << static_cast<Metric>(metric) << rows << others << columns;
            ++metric;
        }
    }

    PairTables tablesOfRow() {
        QFETCH(Metric, metric);
        QFETCH(int, rows);
        QFETCH(int, others);
        QFETCH(int, columns);
        const auto width = static_cast<std::size_t>(columns);
        m_first = awkward(rows, width, 1);
        m_second = awkward(others, width, 2);
        return {rowsOf({m_first, width}), others > 0 ? std::optional(rowsOf({m_second, width})) : std::nullopt, metric,
                pacer};
    }

    /// Rows of a time in seconds and a small number. The times are in two bursts, years apart.
    static Values bursts(std::size_t rows, std::uint64_t seed) {
        const Random random(seed);
        Values values;
        for (std::size_t i = 0; i < rows; ++i)
            values.insert(values.end(), {(i % 3 == 0 ? 1.7e9 : 1.5e9) + std::floor(200 * random.uniform(2 * i)),
                                         random.uniform(2 * i + 1)});
        return values;
    }

    Values m_first, m_second;

private Q_SLOTS:
    void everyPathGivesTheDefinitionsBits_data() {
        addShapes(
            {{1, 0, 1}, {133, 0, 71}, {65, 31, 33}, {1900, 0, 9}, {1803, 0, 2}, {130, 7001, 3}, {2, 2'110'001, 1}});
    }
    void everyPathGivesTheDefinitionsBits() {
        const PairTables tables = tablesOfRow();
        const std::vector<float> expected = plainMatrix(tables.view());
        const auto pairs = backend->loadPairs(tables, pacer);
        const auto tiled = [&] {
            std::vector<float> all;
            pairs->forTiles([&](const Tile&, auto cells) { all.insert(all.end(), cells.begin(), cells.end()); }, pacer);
            return all;
        };
        QVERIFY(tiled() == expected);
        for (const auto way : {&WholeMatrix::compute, &WholeMatrix::computeToHost}) {
            const auto whole = pairs->makeWhole();
            (*whole.*way)(pacer);
            QVERIFY(std::ranges::equal(whole->cells(pacer), expected));
        }
        if (currentBackend() != BackendChoice::Cpu || expected.size() > 100'000) return;
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
            QVERIFY(tiled() == expected);
        }
    }

    void aMatrixOfManyBandsComesWholeToTheHost() {
        const PairTables tables(rowsOf({clumps(7001, 3, 4, 1), 3}), {}, Metric::Dot, pacer);
        const auto pairs = backend->loadPairs(tables, pacer);
        const auto whole = pairs->makeWhole();
        whole->computeToHost(pacer);
        const std::span<const float> found = whole->cells(pacer);
        std::size_t same = 0;
        pairs->forTiles(
            [&](const Tile&, auto cells) {
                same += std::ranges::equal(cells, found.subspan(same, cells.size())) ? cells.size() : 0;
            },
            pacer);
        QCOMPARE(same, found.size());
    }

    void theHostMirrorsAllThatACopySkips() {
        constexpr std::size_t side = 1001, ahead = 3;
        std::vector<float> expected(side * side), cells(side * side, -1);
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const std::size_t row = i / side, column = i % side;
            expected[i] = static_cast<float>(std::max(row, column) * side + std::min(row, column));
        }
        const Tiling tiling(side, side, 7 * side);
        HostMirror mirror(cells.data(), side);
        std::size_t skipped = 0;
        for (std::size_t index = 0; index < tiling.count(); ++index) {
            const Tile band = tiling[index];
            skipped = mirror.columnsToSkip(band);
            for (std::size_t row = band.firstRow; row < band.firstRow + band.rows; ++row)
                std::copy_n(&expected[row * side + skipped], side - skipped, &cells[row * side + skipped]);
            if (index >= ahead && index % 5 != 0) mirror.advance(tiling[index - ahead].firstRow, band.rows);
        }
        QCOMPARE_GT(skipped, side / 4);
        QVERIFY(cells == expected);
    }

    void agreesWithDoubles_data() { addShapes({{70, 45, 37}}); }
    void agreesWithDoubles() {
        QFETCH(Metric, metric);
        const Values first = awkward(70, 37, 1), second = awkward(45, 37, 2);
        const Values cells = matrixOf(metric, first, 37, second);
        QCOMPARE(cells.size(), 70U * 45);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const double *a = &first[i / 45 * 37], *b = &second[i % 45 * 37], expected = inDouble(metric, a, b, 37);
            const double scale = metric == Metric::Dot ? inDouble(metric, a, a, 37) : expected;
            QCOMPARE_LT(std::abs(cells[i] - expected), 1e-6 * scale);
        }
    }

    void isSymmetricWithAZeroDiagonal_data() { addShapes({{150, 0, 19}, {150, 150, 19}}); }
    void isSymmetricWithAZeroDiagonal() {
        QFETCH(Metric, metric);
        QFETCH(int, others);
        const Values values = awkward(150, 19, 3);
        const Values cells = matrixOf(metric, values, 19, others > 0 ? Values(values) : Values());
        for (std::size_t i = 0; i < 150; ++i) {
            QCOMPARE(cells[i * 151] == 0, metric != Metric::Dot);
            for (std::size_t j = 0; j < i; ++j) QVERIFY(cells[i * 150 + j] == cells[j * 150 + i]);
        }
    }

    void closeValuesFarFromZeroKeepTheirDistance() {
        for (const Metric metric : {Metric::L1, Metric::Euclidean}) {
            for (const double base : {1e6, 1.7e9}) {
                QCOMPARE(matrixOf(metric, {base, base + 1}, 1), (Values{0, 1, 1, 0}));
                QCOMPARE(matrixOf(metric, {base}, 1, {base + 1, base + 3}), (Values{1, 3}));
            }
        }
    }

    void groupsFarApartKeepTheirSmallDistances_data() {
        QTest::addColumn<Metric>("metric");
        QTest::addColumn<int>("others");
        for (const int others : {0, 500}) {
            QTest::addRow("L1 with %d", others) << Metric::L1 << others;
            QTest::addRow("Euclidean with %d", others) << Metric::Euclidean << others;
        }
    }
    void groupsFarApartKeepTheirSmallDistances() {
        QFETCH(Metric, metric);
        QFETCH(int, others);
        constexpr std::size_t rows = 400, count = 4;
        const Values first = bursts(rows, 1), other = bursts(others, 2), &second = others > 0 ? other : first;
        const Values cells = matrixOf(metric, first, 2, other);
        const std::vector<Neighbor> found = nearestNeighbors({first, 2}, count, optionsFor(metric, other, 2));
        const std::size_t width = second.size() / 2;
        for (std::size_t row = 0; row < rows; ++row) {
            std::vector<std::pair<double, std::size_t>> all;
            for (std::size_t column = 0; column < width; ++column) {
                const double expected = inDouble(metric, &first[2 * row], &second[2 * column], 2);
                QCOMPARE_LE(std::abs(cells[row * width + column] - expected), 2e-5 * expected);
                if (others > 0 || column != row) all.emplace_back(expected, column);
            }
            std::ranges::sort(all);
            for (std::size_t i = 0; i < count; ++i) {
                QCOMPARE(found[row * count + i].row, all[i].second);
                QCOMPARE(found[row * count + i].distance, cells[row * width + all[i].second]);
            }
        }
    }

    void neighborsThatTieInFloatAreInTheirTrueOrder() {
        Values seconds = counting(8);
        for (double& second : seconds) second += 1.5e9;
        for (const Metric metric : {Metric::Euclidean, Metric::Dot}) {
            const auto found = nearestNeighbors({Values{1.7e9}, 1}, 2, optionsFor(metric, seconds, 1));
            QCOMPARE(std::pair(found[0].row, found[1].row), std::pair(7UL, 6UL));
        }
        // Here only the rounding of decimals to double differs, so it is a tie.
        QCOMPARE(nearestNeighbors({Values{4.2}, 1}, 1, optionsFor(Metric::L1, {4.1, 4.3, 4.1, 4.3}, 1))[0].row, 0U);
    }

    /// Float32 gives nearly all rows the same distance from the outlier, so the host goes through them all.
    void theSearchForAnOutliersNeighborsPolls() {
        constexpr std::size_t rows = 100'000, columns = 32, count = 5;
        m_first.assign(columns, 1e9);
        m_second.resize(rows * columns);
        for (std::size_t i = 0; i < m_second.size(); ++i) m_second[i] = Random(1).uniform(i);
        const PairTables tables(rowsOf({m_first, columns}), rowsOf({m_second, columns}), Metric::Euclidean, pacer);
        int polls = 0;
        Pacer counted([&](const Progress&) { return ++polls > 0; });
        const std::vector<Neighbor> found = allNeighbors(*backend->loadPairs(tables, pacer), count, counted);
        QCOMPARE_GT(polls, 100);

        const Values cells = matrixOf(Metric::Euclidean, m_first, columns, m_second);
        std::vector<std::tuple<double, double, std::size_t>> all;
        all.reserve(rows);
        for (std::size_t row = 0; row < rows; ++row)
            all.emplace_back(cells[row], inDouble(Metric::Euclidean, m_first.data(), &m_second[row * columns], columns),
                             row);
        std::ranges::sort(all);
        for (std::size_t i = 0; i < count; ++i) QCOMPARE(found[i].row, std::get<2>(all[i]));
    }

    void smallAnglesKeepTheirDigits() {
        const double angle = 1e-9, cell = matrixOf(Metric::Cosine, {1, 1}, 2, {1 - angle, 1 + angle}).at(0);
        QCOMPARE_LT(std::abs(cell / (angle * angle / 2) - 1), 1e-5);
    }

    void extremeScalesKeepTheirUnits() {
        for (const double unit : {0x1p100, 0x1p-100, 0x1p400}) {
            QVERIFY(matrixOf(Metric::Euclidean, {0, 0}, 2, {3 * unit, 4 * unit}) == Values{5 * unit});
            QVERIFY(matrixOf(Metric::Dot, {3 * unit, 4 * unit}, 2) == Values{25 * unit * unit});
            QVERIFY(matrixOf(Metric::Dot, {3 * unit}, 1, {5 / unit}) == Values{15});
            QVERIFY(matrixOf(Metric::Cosine, {unit, 0}, 2, {0, 1 / unit, -unit, 0}) == (Values{1, 2}));
        }
        LLOYD_VERIFY_CONTAINS(errorFrom([] { matrixOf(Metric::Dot, {1e200}, 1); }), "so large");
    }

    void zeroRowsUnderCosine() {
        QVERIFY(matrixOf(Metric::Cosine, {0, 0, 0.3, -7, 0, 0}, 2) == (Values{0, 1, 0, 1, 0, 1, 0, 1, 0}));
    }

    void multipliesExactly() {
        constexpr std::size_t side = 1024;
        Values left(side * side), rightTransposed(side * side);
        for (std::size_t i = 0; i < left.size(); ++i)
            left[i] = rightTransposed[i % side * side + i / side] = static_cast<double>(i % 32);
        // Each row of the left sums to 32 x 496, and column j of the right is all j mod 32.
        const Values product = matrixOf(Metric::Dot, left, side, rightTransposed);
        QVERIFY(std::ranges::equal(product, left, {}, {}, [](double value) { return 32 * 496 * value; }));
    }

    void goesPastTwoBillionCells() {
        constexpr std::size_t count = 46'342;
        const PairTables tables(rowsOf({counting(count), 1}), {}, Metric::Euclidean, pacer);
        std::vector<float> steps(2 * count); // Each row of the matrix is a stretch of this.
        for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = std::abs(static_cast<float>(i) - count);
        std::size_t right = 0;
        const auto check = [&](const Tile& tile, std::span<const float> cells) {
            for (std::size_t row = 0; row < tile.rows; ++row)
                if (std::ranges::equal(cells.subspan(row * count, count),
                                       std::span(steps).subspan(count - tile.firstRow - row, count)))
                    right += count;
        };
        backend->loadPairs(tables, pacer)->forTiles(check, pacer);
        QCOMPARE(right, count * count);
    }

    void neighborsAreTheSortedMatrix_data() { addShapes({{300, 0, 2}, {70, 40'000, 1}, {3, 0, 4}}); }
    void neighborsAreTheSortedMatrix() {
        const PairTables tables = tablesOfRow();
        const double sign = tables.view().metric == Metric::Dot ? -1 : 1;
        const auto pairs = backend->loadPairs(tables, pacer);
        std::vector<float> cells;
        forMendedTiles(
            *pairs, [&](const Tile&, auto some) { cells.insert(cells.end(), some.begin(), some.end()); }, pacer);
        for (const std::size_t wanted : {1, 7, 5000}) {
            const std::size_t count = std::min(wanted, mostNeighbors(tables));
            std::vector<Neighbor> expected;
            for (std::size_t row = 0; row < tables.rows(); ++row) {
                std::vector<Neighbor> all;
                for (std::size_t other = 0; other < tables.columns(); ++other)
                    if (other != row || !tables.withItself())
                        all.push_back({other, cells[row * tables.columns() + other]});
                const auto last = all.begin() + static_cast<std::ptrdiff_t>(count);
                // Equal cells are told apart in double, to nine decimals, and only then by their rows.
                const std::size_t width = tables.view().first.columns;
                const Values& second = tables.withItself() ? m_first : m_second;
                std::vector<double> exact(tables.columns());
                for (std::size_t other = 0; other < exact.size(); ++other)
                    exact[other] = std::round(
                        std::numbers::pi * 1e9 *
                        inDouble(tables.view().metric, &m_first[row * width], &second[other * width], width));
                std::ranges::partial_sort(all, last, {}, [&](const Neighbor& n) {
                    return std::tuple(sign * n.distance, sign * exact[n.row], n.row);
                });
                expected.insert(expected.end(), all.begin(), last);
            }
            QVERIFY(allNeighbors(*pairs, count, pacer) == expected);
        }
    }

    void aDuplicateIsANeighborButTheRowItselfIsNot() {
        const Values values{5, 5, 5, 9};
        QVERIFY(nearestNeighbors({values, 1}, 1, optionsFor(Metric::L1, {}, 1)) ==
                (std::vector<Neighbor>{{1, 0}, {0, 0}, {0, 0}, {0, 4}}));
    }

    void onePointAgainstADataset() {
        const Values values{100, 0, 103, 4, 130, 40};
        const RowSource source = rowsOf({values, 2});
        const PairTables tables(1, std::make_shared<const Dataset>(source, pacer), source);
        QVERIFY(allNeighbors(*backend->loadPairs(tables, pacer), 3, pacer) ==
                (std::vector<Neighbor>{{1, 0}, {0, 5}, {2, 45}}));
    }

    void summaryTakesEachPairOnce() {
        constexpr std::size_t count = 5000;
        const PairTables tables(rowsOf({counting(count), 1}), {}, Metric::L1, pacer);
        PairSummary summary(tables);
        backend->loadPairs(tables, pacer)
            ->forTiles([&](const Tile& tile, auto cells) { summary.add(tile, cells); }, pacer);
        QCOMPARE(summary.pairs, count * (count - 1) / 2);
        QVERIFY(6 * summary.sum == static_cast<double>((count - 1) * count * (count + 1)));
        QCOMPARE(std::tuple(summary.least.value, summary.least.row, summary.least.column), std::tuple(1.0, 0UL, 1UL));
        QCOMPARE(std::tuple(summary.greatest.value, summary.greatest.row, summary.greatest.column),
                 std::tuple(count - 1.0, 0UL, count - 1));
    }

    void refusesWhatCannotBeDone() {
        const Values six{1, 2, 3, 4, 5, 6};
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { distances({six, 2}, optionsFor(Metric::L1, six, 3), {}); }),
                              "has 2 columns, but the second has 3");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { nearestNeighbors({six, 2}, 3, optionsFor(Metric::L1, {}, 2)); }),
                              "only 2");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { matrixOf(Metric::Cosine, {1, 2, 3, NAN}, 2); }), "Row 2, column 2");
    }
};

LLOYD_SUITE(DistancesTest)

} // namespace lloyd::test

#include "distances_test.moc"
