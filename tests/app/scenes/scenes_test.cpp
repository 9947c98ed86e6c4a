#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QDir>

namespace lloyd::test {

class ScenesTest : public CliSuite {
    Q_OBJECT

    static QByteArray versionOne() { return contentsOf(":/fixtures/version-1.lloyd"); }
    static QByteArray versionTwo() { return contentsOf(":/fixtures/version-2.lloyd"); }

private Q_SLOTS:
    void versionOneStillGivesItsBits() {
        folder->add("old.lloyd", versionOne());
        const QJsonObject result = attempt("replay old.lloyd").json();
        QJsonArray centroids;
        for (const auto row : result["centroids"].toArray())
            for (const auto value : row.toArray()) centroids.append(value);
        QVERIFY(!centroids.isEmpty());
        QVERIFY(centroids == QJsonDocument::fromJson(versionOne())["model"]["centroids"].toArray());
        QCOMPARE(result["notes"].toArray(), QJsonArray());
    }

    /// The sizes are those that the program gave which saved each scene.
    void storedScenesKeepTheirPaletteInCielab() {
        const auto sizesOf = [&](const char* fixture) {
            folder->add("old.lloyd", contentsOf(fixture));
            return attempt("replay old.lloyd").json()["sizes"].toArray();
        };
        QCOMPARE(sizesOf(":/fixtures/version-2-lab.lloyd"), QJsonArray({89329, 36559, 33858, 42159, 38095}));
        QCOMPARE(sizesOf(":/fixtures/version-3.lloyd"), QJsonArray({67471, 51532, 32510, 44561, 43926}));
    }

    void replayRepeatsQuantizeInCielab() {
        const CliResult made = attempt("quantize :/samples/coffee.png -k 5 --space lab -o o.png --save s.lloyd");
        QCOMPARE(made.status, 0);
        QCOMPARE(attempt("replay s.lloyd").json()["sizes"].toArray(), made.json()["palette_sizes"].toArray());
    }

    void replayRepeatsCluster_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("defaults") << "-k 5";
        QTest::newRow("columns") << "-k 5 --columns 3,1 --init random --restarts 3 --seed 18446744073709551615";
        QTest::newRow("stopped short and refined") << "-k 9 --init random --max-iter 2 --tol 0.01 --refine";
        QTest::newRow("a given start") << "-k 2 --init start.csv";
        QTest::newRow("table options") << "-k 4 --skip-rows 5 --header --delimiter , --decimal . --encoding latin1";
    }
    void replayRepeatsCluster() {
        QFETCH(QString, options);
        QDir top(folder->path());
        QVERIFY(top.mkpath("before/scenes"));
        folder->add("start.csv", "0.1,0.2,0.3\n4,5,6\n");
        QCOMPARE(attempt("blobs -n 2000 -d 3 -k 9 -o before/t.csv").status, 0);
        const CliResult clustered =
            attempt("cluster before/t.csv --save before/scenes/s.lloyd --labels a.txt " + options);
        QVERIFY2(clustered.status == 0, qPrintable(clustered.errors));
        QVERIFY(top.rename("before", "after"));
        const QJsonObject replayed = attempt("replay after/scenes/s.lloyd --labels b.txt").json();
        for (const char* key : {"n", "d", "centroids", "sizes", "inertia", "iterations", "converged", "notes"})
            QVERIFY2(replayed[key] == clustered.json()[key], key);
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void replayKeepsATablesRowsAndUnits() {
        folder->add("t.csv", "x,y\n1,200\nNA,300\n2,100\n9,900\n8,800\n");
        const QJsonObject clustered =
            attempt("cluster t.csv -k 2 --standardize --gaps drop --save s.lloyd --labels a.txt").json();
        const QJsonObject replayed = attempt("replay s.lloyd --labels b.txt").json();
        QCOMPARE(replayed["rows_left_out"].toInt(), 1);
        for (const char* key : {"centroids", "columns", "mean"}) QVERIFY2(replayed[key] == clustered[key], key);
        QCOMPARE(contents("b.txt").split('\n').value(1), "-1");
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void faultsAreNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray() << "is empty";
        QTest::newRow("a table") << QByteArray("x,y\n1,2\n") << "not a Lloydscope scene";
        QTest::newRow("other JSON") << QByteArray("{}") << "not a Lloydscope scene";
        QTest::newRow("cut short") << versionOne().left(200) << "damaged or cut short";
        const auto add = [](const char* name, const char* from, const char* to, const char* message) {
            QTest::newRow(name) << versionOne().replace(from, to) << message;
        };
        add("newer", R"("version": 1)", R"("version": 5)", "newer Lloydscope");
        add("an unknown method", R"("k":)", R"("method": "magic", "k":)", R"("settings.method" must be)");
        add("no k", R"("k":)", R"("K":)", R"("settings.k" is missing)");
        add("k as text", R"("k": 4)", R"("k": "4")", R"("settings.k" must be a whole number)");
        add("unknown shape", "moons", "stars", R"("data.base.shape" must be one of)");
        add("repeated id", "[0, 2, 5]", "[0, 2, 2]", R"("edits[0].ids" must be)");
        add("too few ids", "[0, 2, 5]", "[0, 2]", "The start has 6 values");
        const auto addForTable = [](const char* name, const char* from, const char* to, const char* message) {
            QTest::newRow(name) << versionTwo().replace(from, to) << message;
        };
        addForTable("unknown encoding", "utf-8", "morse", R"("data.encoding" must be)");
        addForTable("no reading", R"("version": 2)", R"("version": 4)", R"("data.treatment" is missing)");
        addForTable("no mean", R"("mean")", R"("x")", R"("model.columns.mean" is missing)");
        addForTable("column past the last", R"("in_file": 3)", R"("in_file": 2)", R"("model.columns.numbers[0]" must)");
    }
    void faultsAreNamed() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        folder->add("s.lloyd", bytes);
        const CliResult result = attempt("replay s.lloyd");
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, message);
    }

    void anotherResultThanTheSavedIsNoted() {
        folder->add("s.lloyd", versionOne().replace(R"("seed": 3)", R"("seed": 4)"));
        LLOYD_VERIFY_CONTAINS(attempt("replay s.lloyd").errors, "differ from those that were saved");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ScenesTest)
#include "scenes_test.moc"
