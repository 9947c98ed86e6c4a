#include "compute/analysis/contrast.h"
#include "compute/analysis/cross_table.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/maps/principal_components.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <QTest>

#include <bit>
#include <numeric>

namespace lloyd::test {
namespace {

Labels labelsOf(const QList<int>& list) {
    Labels labels(list.size(), 256);
    for (qsizetype i = 0; i < list.size(); ++i) labels.view().set(i, list[i]);
    return labels;
}

double dot(const Values& a, const Values& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Walsh's patterns of 1 and -1. Over a power of two of places, different ones are orthogonal.
double walsh(std::size_t pattern, std::size_t place) {
    return std::popcount(pattern & place) % 2 == 0 ? 1 : -1;
}

/// Rows about 100 whose deviation is `spreads[i]` along Walsh's pattern i + 1, and 0 across those.
RowSource spreadRows(std::size_t rows, std::size_t columns, const Values& spreads) {
    const auto read = [=](std::size_t first, std::size_t count, double* out) {
        for (std::size_t cell = 0; cell < count * columns; ++cell) {
            out[cell] = 100;
            for (std::size_t i = 0; i < spreads.size(); ++i)
                out[cell] += spreads[i] * walsh(i + 1, first + cell / columns) * walsh(i + 1, cell % columns) /
                             std::sqrt(columns);
        }
    };
    return {rows, columns, read};
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

    Pacer m_pacer;

    PrincipalComponents componentsOf(const RowSource& source) {
        return principalComponents(Dataset(source, m_pacer), m_pacer);
    }

private Q_SLOTS:
    void findsPlantedDirections_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<Values>("spreads");
        QTest::addColumn<bool>("sampled");
        Values gentle(100);
        for (std::size_t i = 0; i < gentle.size(); ++i) gentle[i] = std::pow(0.95, i);
        QTest::newRow("small") << 8 << 4 << Values{5, 3, 1} << false;
        QTest::newRow("unlike scales") << 64 << 8 << Values{1000, 1, 0.1, 0.05} << false;
        QTest::newRow("no clear gap") << 128 << 128 << gentle << false;
        QTest::newRow("wide") << 16 << 16'384 << Values{9, 7, 4, 2} << false;
        QTest::newRow("long") << (1 << 21) << 4 << Values{5, 3, 1} << true;
    }
    void findsPlantedDirections() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(Values, spreads);
        const PrincipalComponents result = componentsOf(spreadRows(rows, columns, spreads));
        QTEST(result.sampled, "sampled");
        QCOMPARE_LT(std::abs(result.mean.back() - 100), 1e-4);
        QCOMPARE(result.components.size(), 3U);
        for (std::size_t i = 0; i < 3; ++i) {
            const PrincipalComponent& component = result.components[i];
            Values planted(columns);
            for (int j = 0; j < columns; ++j) planted[j] = walsh(i + 1, j) / std::sqrt(columns);
            QCOMPARE_GT(std::abs(dot(component.direction, planted)), 1 - 1e-5);
            QCOMPARE_LT(std::abs(component.share * dot(spreads, spreads) / (spreads[i] * spreads[i]) - 1), 1e-3);
            QCOMPARE_LT(std::abs(component.high / spreads[i] - 1), 0.02);
            QCOMPARE_LT(std::abs(component.low / spreads[i] + 1), 0.02);
        }
    }

    void equalSpreadsAreAllFound() {
        for (const PrincipalComponent& component : componentsOf(spreadRows(8, 256, {2, 2, 2, 1})).components)
            QCOMPARE_LT(std::abs(component.share - 4.0 / 13), 1e-6);
    }

    void theLargestEntryIsPositive() {
        const PrincipalComponents result = componentsOf(rowsOf({Values{3, -4, -3, 4}, 2}));
        QCOMPARE(result.components.size(), 2U);
        QCOMPARE(result.components[0].direction[0], -0.6);
        QCOMPARE(result.components[1].direction[0], 0.8);
    }

    void onePointStillHasAxes() {
        const PrincipalComponents result = componentsOf(rowsOf({Values{1, 2, 3, 4}, 4}));
        QCOMPARE(result.mean, (Values{1, 2, 3, 4}));
        QCOMPARE(result.components.at(2).share, 0);
        QCOMPARE(dot(result.components[2].direction, result.components[2].direction), 1);
        QCOMPARE_LT(std::abs(dot(result.components[0].direction, result.components[2].direction)), 1e-12);
    }

    void weightsCountAsRepeatedRows() {
        const auto weighted = componentsOf(rowsOf({Values{0, 0, 4, 1, 1, 3}, 2, Values{1, 3, 1}}));
        const auto repeated = componentsOf(rowsOf({Values{0, 0, 4, 1, 4, 1, 4, 1, 1, 3}, 2}));
        QCOMPARE_GT(dot(weighted.components[0].direction, repeated.components[0].direction), 1 - 1e-9);
        QCOMPARE_LT(std::abs(weighted.components[0].share - repeated.components[0].share), 1e-9);
    }

    void threadsDoNotChangeTheComponents() {
        const Values values = clumps(9000, 70, 6, 1);
        PrincipalComponents alone;
        withThreads(1, [&] { alone = componentsOf(rowsOf({values, 70})); });
        QCOMPARE(componentsOf(rowsOf({values, 70})).components[2].direction, alone.components[2].direction);
    }

    void componentsCanBeCancelled() {
        Pacer stopping([](const Progress&) { return false; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, principalComponents(Dataset(spreadRows(8, 4, {1}), m_pacer), stopping));
    }

    void crossTableLeavesOutRowsWithNoCategory() {
        const CrossTable table(labelsOf({0, 0, 1, 1, 1}), 2, std::vector{2, -1, 0, 2, 0}, 3, m_pacer);
        QCOMPARE(table.count(1, 0), 2U);
        QCOMPARE(table.count(0, 2), 1U);
        QCOMPARE(table.clusterTotal(0), 1U);
        QCOMPARE(table.categoryTotal(2), 2U);
        QCOMPARE(table.total(), 4U);
    }

    void adjustedRandIndex_data() {
        QTest::addColumn<QList<int>>("labels");
        QTest::addColumn<QList<int>>("codes");
        QTest::addColumn<double>("expected");
        QTest::newRow("renamed") << QList{0, 0, 1, 1} << QList{1, 1, 0, 0} << 1.0;
        QTest::newRow("one split") << QList{0, 0, 1, 2} << QList{0, 0, 1, 1} << 4.0 / 7;
        QTest::newRow("crossed") << QList{0, 0, 1, 1} << QList{0, 1, 0, 1} << -0.5;
        QTest::newRow("all against each") << QList{0, 0, 0, 0} << QList{0, 1, 2, 3} << 0.0;
        QTest::newRow("one group in both") << QList{0, 0, 0} << QList{2, 2, 2} << 1.0;
    }
    void adjustedRandIndex() {
        QFETCH(QList<int>, labels);
        QFETCH(QList<int>, codes);
        QTEST(CrossTable(labelsOf(labels), 4, codes, 4, m_pacer).adjustedRandIndex().value_or(9), "expected");
    }

    void profileSummarizesEachCluster_data() {
        QTest::addColumn<double>("shift");
        QTest::addColumn<double>("scale");
        QTest::newRow("plain") << 0.0 << 1.0;
        QTest::newRow("timestamps") << 1.7e12 << 1.0;
        QTest::newRow("huge") << 0.0 << 1e300;
    }
    void profileSummarizesEachCluster() {
        QFETCH(double, shift);
        QFETCH(double, scale);
        const Values sevens(600'001, 7);
        Values values{1e9};
        std::vector<std::int32_t> groups{-1};
        for (int row = 0; row < 600'000; ++row) {
            values.push_back(shift + scale * (row % 4 * 2 + 1));
            groups.push_back(row % 4 < 2 ? 0 : 2);
        }
        const std::vector<ColumnProfile> profiles =
            profilesOf(std::array<ProfiledColumn, 2>{{{sevens}, {values}}}, groups, 3, m_pacer);
        QVERIFY(std::isnan(profiles[1].groups[1].mean));
        const ColumnSummary& column = profiles[1].groups[2];
        QCOMPARE(column.count, 300'000U);
        QCOMPARE(column.mean, shift + scale * 6);
        QCOMPARE(column.median, shift + scale * 6);
        QCOMPARE(column.sum, 300'000 * (shift + scale * 6));
        QCOMPARE_LT(std::abs(column.deviation / scale - 1), 1e-6);
        QCOMPARE(column.min, shift + scale * 5);
        QCOMPARE(column.max, shift + scale * 7);
        QCOMPARE(profiles[0].whole().count, 600'000U);
        QCOMPARE(profiles[0].whole().deviation, 0);
        QCOMPARE_LT(std::abs(profiles[1].whole().deviation / scale - std::sqrt(5)), 1e-6);
    }

    void mediansAreThoseOfSorting() {
        const Random random(1);
        Values values;
        std::vector<std::int32_t> groups;
        std::vector<Values> sorted(41);
        for (int row = 0; row < 9000; ++row) {
            values.push_back(row % 7 == 0 ? NAN : row % 5 == 0 ? 0 : std::exp(12 * random.uniform(row)));
            groups.push_back(static_cast<int>(40 * std::pow(random.fork(0).uniform(row), 3)));
            for (const int group : {groups.back(), 40})
                if (row % 7 != 0) sorted[group].push_back(values.back());
        }
        const ColumnProfile profile = profilesOf(std::array{ProfiledColumn{values}}, groups, 40, m_pacer).front();
        for (std::size_t group = 0; Values & own : sorted) {
            std::ranges::sort(own);
            QCOMPARE(profile.groups[group++].median, (own[(own.size() - 1) / 2] + own[own.size() / 2]) / 2);
        }
    }

    void aContrastSaysWhichWayAGroupLeans() {
        using enum Contrast::Lean;
        Values rising, same, levels;
        std::vector<std::int32_t> thirds, ends;
        for (int row = 0; row < 3000; ++row) {
            rising.push_back(row);
            same.push_back(row % 10);
            levels.push_back(row < 1000 ? 2 : row % 2);
            thirds.push_back(row / 1000);
            ends.push_back(row / 1000 % 2);
        }
        const std::array<ProfiledColumn, 3> columns{{{rising}, {same}, {levels, 3}}};
        const std::vector<ColumnProfile> profiles = profilesOf(columns, thirds, 3, m_pacer);
        for (std::size_t group = 0; const Contrast::Lean lean : {Low, Middle, High}) {
            QCOMPARE(contrastOf(profiles[0], group).lean, lean);
            QCOMPARE_GT(contrastOf(profiles[0], group).strength, 0.9);
            QCOMPARE(contrastOf(profiles[1], group++).strength, 0);
        }
        QVERIFY(contrastOf(profiles[2], 0).lean == With && contrastOf(profiles[2], 0).level == 2);
        QCOMPARE(contrastOf(profilesOf(columns, ends, 2, m_pacer)[0], 0).lean, Extremes);
    }
};

LLOYD_SUITE(AnalysisTest)

} // namespace lloyd::test

#include "analysis_test.moc"
