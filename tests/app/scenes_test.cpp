#include "tests/app/cli_process.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QDir>

namespace lloyd::test {

class ScenesTest : public QObject {
    Q_OBJECT

    CliResult run(const QString& arguments) const {
        const QString backend = currentBackend() == BackendChoice::Cuda ? "cuda" : "cpu";
        return CliProcess(*m_folder, arguments + " --json --backend " + backend).finish();
    }

    static QByteArray versionOne() { return contentsOf(":/fixtures/version-1.lloyd"); }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void versionOneStillGivesItsBits() {
        m_folder->add("old.lloyd", versionOne());
        const QJsonObject result = run("replay old.lloyd").json();
        QJsonArray centroids;
        for (const auto row : result["centroids"].toArray())
            for (const auto value : row.toArray()) centroids.append(value);
        QVERIFY(!centroids.isEmpty());
        QVERIFY(centroids == QJsonDocument::fromJson(versionOne())["model"]["centroids"].toArray());
        QCOMPARE(result["notes"].toArray(), QJsonArray());
    }

    void replayRepeatsCluster_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("defaults") << "-k 5";
        QTest::newRow("columns") << "-k 5 --columns 3,1 --init random --restarts 3 --seed 18446744073709551615";
        QTest::newRow("stopped short and refined") << "-k 9 --init random --max-iter 2 --tol 0.01 --refine";
        QTest::newRow("a given start") << "-k 2 --init start.csv";
    }
    void replayRepeatsCluster() {
        QFETCH(QString, options);
        QDir folder(m_folder->path());
        QVERIFY(folder.mkpath("before/scenes"));
        m_folder->add("start.csv", "0.1,0.2,0.3\n4,5,6\n");
        QCOMPARE(run("blobs -n 2000 -d 3 -k 9 -o before/t.csv").status, 0);
        const CliResult clustered = run("cluster before/t.csv --save before/scenes/s.lloyd --labels a.txt " + options);
        QVERIFY2(clustered.status == 0, qPrintable(clustered.errors));
        QVERIFY(folder.rename("before", "after"));
        const QJsonObject replayed = run("replay after/scenes/s.lloyd --labels b.txt").json();
        for (const char* key : {"n", "d", "centroids", "sizes", "inertia", "iterations", "converged", "notes"})
            QVERIFY2(replayed[key] == clustered.json()[key], key);
        QCOMPARE(contentsOf(folder.filePath("b.txt")), contentsOf(folder.filePath("a.txt")));
    }

    void movedOrChangedDataIsNamed() {
        const QString table = m_folder->add("t.csv", "x,y\n1,2\n3,4\n");
        QCOMPARE(run("cluster t.csv -k 2 --save s.lloyd").status, 0);
        m_folder->add("t.csv", "x,y\n1,2\n3,5\n");
        LLOYD_VERIFY_CONTAINS(run("replay s.lloyd").errors, "t.csv\": it has changed since the scene was saved");
        QVERIFY(QFile::remove(table));
        LLOYD_VERIFY_CONTAINS(run("replay s.lloyd").errors, "t.csv\": the scene's data file is no longer there");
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
        add("newer", R"("version": 1)", R"("version": 3)", "newer Lloydscope");
        add("no k", R"("k":)", R"("K":)", R"("settings.k" is missing)");
        add("k as text", R"("k": 4)", R"("k": "4")", R"("settings.k" must be a whole number)");
        add("unknown shape", "moons", "stars", R"("data.base.shape" must be one of)");
        add("repeated id", "[0, 2, 5]", "[0, 2, 2]", R"("edits[0].ids" must be)");
        add("too few ids", "[0, 2, 5]", "[0, 2]", "The start has 6 values");
    }
    void faultsAreNamed() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        m_folder->add("s.lloyd", bytes);
        const CliResult result = run("replay s.lloyd");
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, message);
    }

    void anotherResultThanTheSavedIsNoted() {
        m_folder->add("s.lloyd", versionOne().replace(R"("seed": 3)", R"("seed": 4)"));
        LLOYD_VERIFY_CONTAINS(run("replay s.lloyd").errors, "differ from those that were saved");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ScenesTest)
#include "scenes_test.moc"
