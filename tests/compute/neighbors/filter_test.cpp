#include "compute/core/random.h"
#include "compute/core/timeline.h"
#include "compute/neighbors/neighbors.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <algorithm>

namespace lloyd::test {
namespace {

enum class Data {
    Groups,     ///< Sorted by group, and rounded by half precision.
    Duplicates, ///< Half of the rows are one row, and each other row comes four times.
    Outliers,   ///< Some rows lie beyond half precision, some of them together.
    Zeros,      ///< Some rows are all zeros.
    Unresolved, ///< Two groups, each so tight that half precision makes one row of it.
    Steps,      ///< Rows differ by about what half precision rounds away, so it puts them in a wrong order.
};

struct Case {
    const char* name;
    Data data;
    std::size_t rows, others, columns, count; ///< There are no `others` for a table with itself.
    bool givesUp;                             ///< Whether some rows must have all their cells computed.
    Metric metric = Metric::Euclidean;
};

constexpr Case cases[] = {
    {"small", Data::Groups, 300, 4100, 40, 5, false},
    {"two columns", Data::Groups, 5000, 0, 2, 1, false},
    {"several bands", Data::Groups, 35'001, 0, 17, 19, false},
    {"wide", Data::Groups, 1100, 9000, 1001, 19, false},
    {"many targets", Data::Groups, 257, 300'000, 33, 12, false},
    {"many neighbours", Data::Groups, 4500, 0, 20, 256, false},
    {"cosine", Data::Groups, 5000, 0, 70, 10, false, Metric::Cosine},
    {"wrong order in half precision", Data::Steps, 5000, 0, 30, 10, false},
    {"duplicates", Data::Duplicates, 6000, 0, 20, 10, true},
    {"outliers", Data::Outliers, 6000, 0, 5, 10, true},
    {"rows of zeros", Data::Zeros, 5000, 0, 12, 10, true, Metric::Cosine},
    {"nothing ruled out", Data::Unresolved, 700, 70'000, 9, 10, true},
};

Values rowsLike(Data data, std::size_t rows, std::size_t columns, std::uint64_t seed) {
    Values values(rows * columns);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t drawn = data != Data::Duplicates ? row : (row % 2 == 0 ? 0 : row / 8);
        const Random own = Random(seed).fork(drawn), group = Random(7).fork(drawn * 12 / rows);
        for (std::size_t j = 0; j < columns; ++j) {
            double value = 3 * group.uniform(j) + own.uniform(j);
            if (data == Data::Outliers && row % 500 < 3) value += j == row / 500 % columns ? 1e6 : 0;
            if (data == Data::Zeros && row % 1000 == 0) value = 0;
            if (data == Data::Unresolved) value = static_cast<double>(row % 2) + 1e-5 * own.uniform(j);
            if (data == Data::Steps) value = Random(7).fork(row % 50).uniform(j) + 4e-4 * own.uniform(j);
            values[row * columns + j] = value;
        }
    }
    return values;
}

} // namespace

/// The GPU's half-precision filter for neighbours, against the CPU backend, which computes every cell.
class FilterTest : public QObject {
    Q_OBJECT

    /// Each row's `count` least ranks, in order.
    std::vector<std::vector<Rank>> leastRanks(Backend& backend, const PairTables& tables, std::size_t count) {
        std::vector<std::vector<Rank>> all(tables.rows());
        const auto keep = [&](const Tile& tile, std::span<const Rank> ranks) {
            for (std::size_t i = 0; i < ranks.size(); ++i)
                all[tile.firstRow + i / (ranks.size() / tile.rows)].push_back(ranks[i]);
        };
        backend.loadPairs(tables, m_pacer)->forLeastRanks(count, keep, m_pacer);
        for (std::vector<Rank>& ranks : all) {
            std::ranges::sort(ranks);
            ranks.resize(count);
        }
        return all;
    }

    static bool hasSpan(const Timeline& timeline, const std::string& name) {
        return std::ranges::any_of(timeline.spans, [&](const Span& span) { return span.name == name; });
    }

    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend;
    Pacer m_pacer;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<BackendChoice>("backend");
        QTest::newRow("cuda") << BackendChoice::Cuda;
    }
    void init() { requireCurrentBackend(); }

    void givesTheRanksOfTheCpu_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const Case& each : cases) QTest::newRow(each.name) << index++;
    }
    void givesTheRanksOfTheCpu() {
        QFETCH(int, index);
        const Case& chosen = cases[index];
        const std::size_t columns = chosen.columns;
        const Values first = rowsLike(chosen.data, chosen.rows, columns, 1);
        const Values second = rowsLike(chosen.data, chosen.others, columns, 2);
        const PairTables tables(rowsOf({first, columns}),
                                second.empty() ? std::nullopt : std::optional(rowsOf({second, columns})), chosen.metric,
                                m_pacer);
        Timeline timeline;
        const auto gpu = openBackendWith(BackendChoice::Cuda, {.timeline = &timeline}).backend;
        QVERIFY(leastRanks(*gpu, tables, chosen.count) == leastRanks(*m_cpu, tables, chosen.count));
        if (gpu->details().find("capability 7.5") != std::string::npos) return; // Such a card has no filter.
        QVERIFY(hasSpan(timeline, "filter"));
        QCOMPARE(hasSpan(timeline, "all cells"), chosen.givesUp);
    }

    void neighborsAreThoseOfTheCpu() {
        const Values values = rowsLike(Data::Outliers, 6000, 24, 1);
        const PairTables tables(rowsOf({values, 24}), {}, Metric::Euclidean, m_pacer);
        const std::vector<Neighbor> expected = allNeighbors(*m_cpu->loadPairs(tables, m_pacer), 10, m_pacer);
        // Within the second limit there is no room for the filter.
        for (const Chunking& chunking : {Chunking{.streams = 1}, Chunking{.deviceBytes = 8 << 20}}) {
            const auto gpu = openBackendWith(BackendChoice::Cuda, chunking).backend;
            QVERIFY(allNeighbors(*gpu->loadPairs(tables, m_pacer), 10, m_pacer) == expected);
        }
    }

    void canBeCancelledAndRunAgain() {
        const Values values = rowsLike(Data::Groups, 40'000, 8, 1);
        const PairTables tables(rowsOf({values, 8}), {}, Metric::Euclidean, m_pacer);
        const auto gpu = openBackend(BackendChoice::Cuda).backend;
        const auto pairs = gpu->loadPairs(tables, m_pacer);
        const auto stop = [](std::size_t, std::span<const Neighbor>) { throw Cancelled(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, findNeighbors(*pairs, 3, stop, m_pacer));
        QVERIFY(allNeighbors(*pairs, 3, m_pacer) == allNeighbors(*m_cpu->loadPairs(tables, m_pacer), 3, m_pacer));
    }
};

LLOYD_SUITE(FilterTest)

} // namespace lloyd::test

#include "filter_test.moc"
