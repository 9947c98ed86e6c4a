#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QCryptographicHash>

namespace lloyd::test {

/// What a scene decides about its data, and what becomes of it when the data moves or changes.
class SceneDataTest : public CliSuite {
    Q_OBJECT

    static QByteArray sha256(const QByteArray& bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    }

    /// A scene of t.csv as an older release saved it, with all left to the guesses.
    void addOldScene(int version, const QByteArray& table) {
        folder->add("t.csv", table);
        const QJsonObject data{{"kind", "table"}, {"path", "t.csv"}, {"sha256", QString(sha256(table))}};
        folder->add("s.lloyd", QJsonDocument(QJsonObject{{"format", "lloydscope-scene"},
                                                         {"version", version},
                                                         {"data", data},
                                                         {"settings", QJsonObject{{"k", 1}}}})
                                   .toJson());
    }

private Q_SLOTS:
    void releasedScenesGiveTheirLabels_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("hash");
        const auto add = [](const char* name, const char* hash) { QTest::newRow(name) << name << QByteArray(hash); };
        add("codepage", "de3f53abc752cd253629ef2af9d1c9ac8e79ad39d6c4d64e33d8779b0435f581");
        add("gaps", "3ff2eb74deab1ea2d973cfaeacf887a3d51df54e6061132a37c7dc3398a795ed");
        add("german", "54bf6dc61b994e449f37fda4ff83bc87516612c9d16c4ce5780ef952f238adac");
        add("ids", "60fd20aa75ba973eb3d7058e90c7b995a4f5375d8c49753759708b62d8195289");
    }
    void releasedScenesGiveTheirLabels() {
        QFETCH(QString, name);
        QFETCH(QByteArray, hash);
        for (const QString& file : {name + ".lloyd", name + ".csv"})
            folder->add(file, contentsOf(":/fixtures/released/" + file));
        QVERIFY(!attempt("replay " + name + ".lloyd --labels l.txt").errors.contains("differ"));
        QCOMPARE(sha256(contents("l.txt")), hash);
    }

    /// Today each of these images is read in another way than by the release that saved its scene.
    void releasedImageScenesGiveTheirLabels_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("image");
        QTest::addColumn<QByteArray>("hash");
        const auto add = [](const char* name, const char* image, const char* hash) {
            QTest::newRow(name) << name << image << QByteArray(hash);
        };
        add("cut-out", "cut-out.png", "364de5515a5f2101bd7e8cb6347bdfab8ff1ad4e9573e8eb0f0cb735e83cc2cc");
        add("floats", "floats.tif", "70186fbd5a0298b8ef0e27cb72139fac73989c8959f08eec8f5861e7e782517d");
        add("gamma", "gamma.png", "ca269fb54b3af51945cfec43c47bd5b7032fe6461679aa00a0d5c52f59cdeda7");
        add("pasted", "gamma.png", "f8195cf4ee4a78a093bf3abf5033fd0bdd95cfe1530726cea6e83fd3bde7fc26");
        add("pq", "pq.png", "ca269fb54b3af51945cfec43c47bd5b7032fe6461679aa00a0d5c52f59cdeda7");
        add("twelve-bits", "twelve-bits.tif", "02009728c53d99897398b44409ff4fdbf198e27468594d0ea9e2545c9c18453d");
    }
    void releasedImageScenesGiveTheirLabels() {
        QFETCH(QString, name);
        QFETCH(QString, image);
        QFETCH(QByteArray, hash);
        for (const QString& file : {name + ".lloyd", image, QFileInfo(image).baseName() + ".lloyd"})
            folder->add(file, contentsOf(":/fixtures/released/" + file));
        run("replay " + name + ".lloyd --labels old.txt");
        QCOMPARE(sha256(contents("old.txt")), hash);

        // A new scene stores today's reading, and follows it.
        const QJsonObject made = run("quantize " + image + " -k 5 -o out.png --save new.lloyd");
        const QJsonObject replayed = run("replay new.lloyd");
        QCOMPARE(replayed["sizes"], made["palette_sizes"]);
        QCOMPARE_NE(replayed["centroids"], run("replay " + QFileInfo(image).baseName() + ".lloyd")["centroids"]);
    }

    /// With k=1 the centroid is the mean of the rows and columns that were taken.
    void olderFormatsReadAsTheirReleaseDid_data() {
        QTest::addColumn<int>("version");
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QJsonArray>("mean");
        const auto add = [](const char* name, const QByteArray& table, const QJsonArray& first,
                            const QJsonArray& later) {
            QTest::addRow("%s in format 1", name) << 1 << table << first;
            QTest::addRow("%s in format 3", name) << 3 << table << later;
        };
        add("codes", "zip,x\n01000,1\n03000,3\n", {2000, 2}, {2});
        add("row numbers", ",x\n0,1\n1,3\n", {2}, {2});
        add("totals", "who,x\na,1\nb,5\nTotal,6\n", {4}, {3});
        add("years above fractions", "2021,2022\n0.5,1.5\n1.5,2.5\n1,2\n", {506, 507}, {1, 2});
        add("points between semicolons", "x;y\n1.250;2\n750;4\n", {375.625, 3}, {1000, 3});
        add("decimal commas", "x;y\n1,5;2\n2,5;4\n", {2, 3}, {2, 3});
        add("a name like a total's", "who,x\na,1\nb,6\nTotal,2\n", {3}, {3.5});
        add("a total at the top", "who,x\nall,42.75\na,12.5\nb,11\nc,19.25\n", {21.375}, {21.375});
        add("a hash", "who,x\na,1\n# b,8\nc,3\n", {2}, {2});
        add("a lone CR", "x,y\n1,1\n9\r,9\n3,3\n", {2, 2}, {2, 2});
        add("a backslash", "who,x\na,1\n\"b\\\"\", b\",9\nc,3\n", {2}, {2});
        add("a rare currency", "x,y\n1,5 Ft\n3,7 Ft\n", {2}, {2});
        add("years below the names", "n,s,s\ny,2019,2020\na,3,4\nb,3,4\n", {675, 676}, {675, 676});
    }
    void olderFormatsReadAsTheirReleaseDid() {
        QFETCH(int, version);
        QFETCH(QByteArray, table);
        QFETCH(QJsonArray, mean);
        addOldScene(version, table);
        QCOMPARE(run("replay s.lloyd")["centroids"].toArray().at(0).toArray(), mean);
    }

    /// Each stored decision is changed to one that no guess would make.
    void storedDecisionsAreFollowed_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QJsonValue>("value");
        QTest::addColumn<QJsonArray>("mean");
        QTest::newRow("as saved") << "header" << QJsonValue(true) << QJsonArray{2, 20};
        QTest::newRow("used") << "used" << QJsonValue(QJsonArray{3, 2}) << QJsonArray{20, 2};
        QTest::newRow("footer") << "footer_lines" << QJsonValue(3) << QJsonArray{1.5, 15};
        QTest::newRow("totals") << "totals" << QJsonValue(QJsonArray()) << QJsonArray{3, 30};
        QTest::newRow("skipped lines") << "skip_rows" << QJsonValue(3) << QJsonArray{4, 40};
    }
    void storedDecisionsAreFollowed() {
        QFETCH(QString, key);
        QFETCH(QJsonValue, value);
        QFETCH(QJsonArray, mean);
        folder->add("t.csv", "Title\nwho;x;y\na;1,5;15.0\nb;2,5;25.0\nc;2;20\nTotal;6;60\n");
        run("cluster t.csv -k 1 --as-is --save s.lloyd");
        QJsonObject scene = QJsonDocument::fromJson(contents("s.lloyd")).object();
        QJsonObject data = scene["data"].toObject(), reading = data["reading"].toObject();
        reading[key] = value;
        data["reading"] = reading;
        scene["data"] = data;
        folder->add("s.lloyd", QJsonDocument(scene).toJson());
        QCOMPARE(run("replay s.lloyd")["centroids"].toArray().at(0).toArray(), mean);
    }

    void movedDataIsFoundByTheOption() {
        const QString table = folder->add("t.csv", "x,y\n1,2\n3,4\n9,9\n");
        run("cluster t.csv -k 2 --save s.lloyd --labels a.txt");
        QVERIFY(QFile::rename(table, folder->filePath("moved.csv")));
        LLOYD_VERIFY_CONTAINS(attempt("replay s.lloyd").errors, "no longer there. Say where it is with --data");
        const QJsonObject replayed = run("replay s.lloyd --data moved.csv --labels b.txt");
        QCOMPARE(replayed["data_changed"], false);
        QCOMPARE(replayed["notes"].toArray(), QJsonArray());
        QCOMPARE(contents("b.txt"), contents("a.txt"));
        QCOMPARE(attempt("replay s.lloyd --data moved.csv --labels moved.csv").status, 1);
    }

    void changedDataRunsWithTheSameSettingsOnceItIsNamed() {
        folder->add("t.csv", "Title\nx,y\n1,2\n3,4\n9,9\n");
        run("cluster t.csv -k 2 --seed 5 --standardize --save s.lloyd");
        folder->add("t.csv", "extra;y;x\n7;2,5;1\n8;4;3\n100;9;9\n3;8;8\n");
        const CliResult refused = attempt("replay s.lloyd");
        QCOMPARE(refused.status, 1);
        LLOYD_VERIFY_CONTAINS(refused.errors, "it has changed since the scene was saved");
        const QJsonObject replayed = run("replay s.lloyd --data t.csv");
        const QJsonObject direct = run("cluster t.csv -k 2 --seed 5 --standardize --columns x,y");
        QCOMPARE(replayed["data_changed"], true);
        for (const char* key : {"n", "columns", "centroids"}) QVERIFY2(replayed[key] == direct[key], key);
    }

    void aSceneWithoutAFileTakesNoData() {
        folder->add("s.lloyd", contentsOf(":/fixtures/version-1.lloyd"));
        QCOMPARE(attempt("replay s.lloyd --data s.lloyd").status, 2);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::SceneDataTest)
#include "scene_data_test.moc"
