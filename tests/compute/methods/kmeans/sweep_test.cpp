#include "compute/analysis/silhouette.h"
#include "compute/core/random.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/methods/kmeans/suggested_k.h"
#include "compute/methods/kmeans/sweep.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <algorithm>

namespace lloyd::test {

class SweepTest : public BackendSuite {
    Q_OBJECT

    std::optional<double> silhouetteOf(const Points& points, const Values& centroids) {
        return Silhouette(points, 0, pacer).meanFor(*numbered(points.info().fromUser(centroids), points.info()), pacer);
    }

    SuggestedK suggestionFor(const Values& values, std::size_t columns) {
        return suggestK(std::make_shared<const Dataset>(rowsOf({values, columns}), pacer), *backend, pacer);
    }

    /// Unit squares of points, `apart` from each other on a grid that is six wide.
    static Values squares(std::size_t rows, std::size_t count, double apart) {
        const Random random(1);
        Values values;
        for (std::size_t i = 0; i < rows; ++i) {
            const auto [line, place] = std::div(static_cast<int>(i * count / rows), 6);
            values.insert(values.end(),
                          {apart * place + random.uniform(2 * i), apart * line + random.uniform(2 * i + 1)});
        }
        return values;
    }

private Q_SLOTS:
    void silhouetteFollowsItsDefinition() {
        // 0 has a = 2 and b = 10, 2 has a = 2 and b = 8, and 10 is alone. The third cluster is empty.
        const auto points = load(rowsOf({Values{0, 2, 10}, 1}));
        QCOMPARE(silhouetteOf(*points, {1, 10, 99}), (0.8 + 0.75 + 0) / 3);
        QVERIFY(!silhouetteOf(*points, {1, 99}));
        const PointSilhouettes each =
            Silhouette(*points, 0, pacer)
                .valuesFor(*numbered(points->info().fromUser(Values{10, 99, 1}), points->info()), pacer)
                .value_or(PointSilhouettes());
        QCOMPARE(each.values, (Values{0, 0.8, 0.75}));
        QCOMPARE(each.starts, (std::vector<std::size_t>{0, 1, 1, 3}));
    }

    void weightsCountAsRepeatedPoints() {
        const auto weighted = load(rowsOf({Values{0, 2, 7, 10, 13}, 1, Values{3, 1, 0, 2, 1}}));
        const auto repeated = load(rowsOf({Values{0, 0, 0, 2, 10, 10, 13}, 1}));
        QCOMPARE(silhouetteOf(*weighted, {1, 10}), silhouetteOf(*repeated, {1, 10}));
    }

    void silhouetteAgreesWithScikitLearn_data() {
        // sklearn.metrics.silhouette_score of the labels that each set's centroid file gives.
        QTest::addColumn<double>("expected");
        QTest::newRow("s2") << 0.626201157;
        QTest::newRow("a3") << 0.600734261;
        QTest::newRow("unbalance") << 0.857756848;
    }
    void silhouetteAgreesWithScikitLearn() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(double, expected);
        const QString name = QTest::currentDataTag();
        const auto points = load(rowsOf({pointFile(name + ".txt"), 2}));
        QCOMPARE_LT(std::abs(silhouetteOf(*points, pointFile(name + ".centroids.txt")).value_or(0) - expected), 1e-6);
    }

    void largeDataIsSampledAndSaysSo() {
        // Sorted, so that a sample from one end would miss two of the groups.
        Values values;
        const int each = currentBackend() == BackendChoice::Cpu ? 30'000 : 1'500'000;
        values.reserve(std::size_t{3} * each);
        for (int i = 0; i < 3 * each; ++i) values.push_back(std::floor(1.0 * i / each) * 100 + i % 11);
        const Sweep result = sweep(*load(rowsOf({values, 1})), {}, 3, 3, pacer);
        QVERIFY(result.sampled);
        QCOMPARE_LT(result.silhouettePoints, currentBackend() == BackendChoice::Cpu ? 40'000U : values.size());
        QVERIFY(QString::fromStdString(result.caveats().at(0)).contains("sample"));
        QCOMPARE_LT(std::abs(result.entries.at(0).silhouette.value_or(0) - (1 - 3.636 / 100)), 1e-3);
    }

    void suggestsTheNumberOfGroups() {
        const auto points = load(rowsOf({clumps(900, 8, 4, 1), 8}));
        std::size_t calls = 0;
        const Sweep result =
            sweep(*points, {}, 1, 7, pacer, [&](const Sweep& part) { QCOMPARE(part.entries.size(), ++calls); });
        QCOMPARE(calls, 7U);
        QVERIFY(!result.entries[0].silhouette);
        QCOMPARE(result.suggestion()->k, 4);
        QVERIFY(result.caveats().empty());
        QCOMPARE(result.entries[4].inertia, cluster(*points, {{.k = 5}}, pacer).inertia);
    }

    void aSuggestedKIsTheNumberOfGroups() {
        for (const int groups : {2, 5, 19, 27}) {
            const SuggestedK found = suggestionFor(squares(1000, groups, 5), 2);
            QCOMPARE(found.k, groups);
            LLOYD_VERIFY_CONTAINS(QString::fromStdString(found.sentence()), "a clear choice");
            QCOMPARE(found.sampleRows, 0U);
        }
    }

    void aSuggestedKAdmitsDoubtAndSampling() {
        const SuggestedK none = suggestionFor(squares(20'000, 1, 0), 2);
        QCOMPARE_LE(none.k, 12);
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(none.sentence()), "a weak guess");
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(none.sentence()), "on a sample of 7,905 rows");
        for (const Values& few : {Values{1}, Values{1, 2, 3}, Values(50, 7)}) QCOMPARE(suggestionFor(few, 1).k, 1);
        QCOMPARE(suggestionFor({1, 1, 1, 1, 5, 5, 5, 5}, 1).k, 2);
    }

    void endsWhereThePointsRunOut() {
        QCOMPARE(sweep(*load(rowsOf({Values{1, 1, 5, 9}, 1})), {}, 2, 9, pacer).entries.size(), 2U);
    }
};

LLOYD_SUITE(SweepTest)

} // namespace lloyd::test

#include "sweep_test.moc"
