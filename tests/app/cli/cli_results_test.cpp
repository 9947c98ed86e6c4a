#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/hard_table.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <QFileInfo>
#include <QImage>
#include <QtEndian>

namespace lloyd::test {

/// What the real program computes, on each backend.
class CliResultsTest : public CliSuite {
    Q_OBJECT

private Q_SLOTS:
    void reachesTheReference_data() {
        QTest::addColumn<int>("k");
        QTest::addColumn<double>("inertia");
        QTest::addColumn<int>("passes");
        QTest::newRow("s1") << 15 << 8.917650006651e12 << 2;
        QTest::newRow("s2") << 15 << 1.327919412513e13 << 7;
        QTest::newRow("a1") << 20 << 1.214625752226e10 << 3;
        QTest::newRow("a3") << 50 << 2.893741509969e10 << 3;
        QTest::newRow("unbalance") << 8 << 2.144920628477e11 << 2;
    }
    void reachesTheReference() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(int, k);
        QFETCH(double, inertia);
        QFETCH(int, passes);
        const QString stem = QFileInfo(testData(QString("points/") + QTest::currentDataTag())).absoluteFilePath();
        const QJsonObject json = run(QString(R"(cluster "%1.txt" --init "%1.centroids.txt" -k %2)").arg(stem).arg(k));
        QVERIFY(isNear(json["inertia"], inertia));
        QCOMPARE(json["iterations"], passes);
        QCOMPARE(json["converged"], true);
    }

    void refinesAndSweeps() {
        folder->add("groups.csv", "0\n0\n1\n1\n100\n101\n110\n111\n");
        folder->add("start.csv", "0\n1\n105\n");
        QCOMPARE(run("cluster groups.csv -k 3 --init start.csv")["inertia"], 101);
        QCOMPARE(run("cluster groups.csv -k 3 --init start.csv --refine")["inertia"], 2);

        const QJsonObject json = run("sweep groups.csv -k 1:9 --refine");
        const QJsonArray results = json["results"].toArray();
        QCOMPARE(results.size(), 6);
        QVERIFY(results[0].toObject()["silhouette"].isNull());
        QCOMPARE(results[2].toObject()["inertia"], 2);
        QCOMPARE(json["suggested_k"], 2);
        LLOYD_VERIFY_CONTAINS(json["notes"].toArray().first().toString(), "fewer than 7 distinct points");
    }

    void aTableGetsRestartsAndRefinementUnlessTheyAreGiven() {
        folder->add("grid.csv", gridOfGroups());
        const QString command = "cluster grid.csv -k 36 --init random";
        const QJsonObject usual = run(command + " --save usual.lloyd --labels usual.txt");
        QCOMPARE(sortedNumbers(usual["sizes"]), QList<double>(groupsInGrid, 40));
        const QJsonObject unrefined = run(command + " --no-refine"), single = run(command + " --restarts 1");
        QCOMPARE(unrefined["inertia"], run(command + " --restarts 10")["inertia"]);
        QCOMPARE_LT(usual["inertia"].toDouble(), unrefined["inertia"].toDouble());
        QCOMPARE_LT(unrefined["inertia"].toDouble(), single["inertia"].toDouble());
        QCOMPARE(single["refine"], false);
        QCOMPARE(attempt(command + " --refine --no-refine").status, 2);

        LLOYD_VERIFY_CONTAINS(contents("usual.lloyd"), "\"breaths\"");
        run("replay usual.lloyd --labels again.txt");
        QCOMPARE(contents("again.txt"), contents("usual.txt"));
        const QJsonObject swept = run("sweep grid.csv -k 35:37 --init random");
        QCOMPARE(swept["results"][1]["inertia"], usual["inertia"]);
        QCOMPARE(swept["suggested_k"], groupsInGrid);
    }

    void describesAClustering() {
        folder->add("rows.csv", "name,x\na,0\nb,1\nc,2\nd,10\ne,14\n");
        folder->add("start.csv", "1\n11\n");
        const QJsonObject json = run("cluster rows.csv -k 2 --init start.csv --labels labels.txt");
        const QJsonObject expected{{"n", 5},
                                   {"d", 1},
                                   {"k", 2},
                                   {"backend", backendName()},
                                   {"iterations", 2},
                                   {"inertia", 10},
                                   {"sizes", QJsonArray{3, 2}},
                                   {"columns", QJsonArray{"x"}}};
        for (const QString& key : expected.keys()) QCOMPARE(json[key], expected[key]);
        QCOMPARE(sortedNumbers(json["centroids"]), (QList<double>{1, 12}));
        QVERIFY(json["timings_ms"]["total"].toDouble() > 0);
        QCOMPARE(contentsOf(folder->filePath("labels.txt")), "0\n0\n0\n1\n1\n");
    }

    void stopsAtTheIterationLimit() {
        folder->add("rows.csv", "0\n1\n2\n3\n4\n5\n6\n20\n");
        folder->add("start.csv", "0\n1\n");
        const QJsonObject json = run("cluster rows.csv -k 2 --init start.csv --max-iter 1");
        QVERIFY(isNear(json["inertia"], 217.387755));
        QCOMPARE(json["converged"], false);
    }

    void stopsSoonerWithATolerance() {
        run("blobs -n 5000 -k 1 -o one.npy");
        QVERIFY(run("cluster one.npy -k 9 --tol 0.1")["iterations"].toInt() <
                run("cluster one.npy -k 9")["iterations"].toInt());
    }

    void saysSoWhenPointsAreTooFew() {
        folder->add("rows.csv", "1\n1\n1\n5\n5\n5\n");
        const QJsonObject json = run("cluster rows.csv -k 4");
        QCOMPARE(json["k"], 2);
        QCOMPARE(json["inertia"], 0);
        QCOMPARE(json["notes"].toArray().size(), 1);
    }

    void printsLargeNumbersExactly() {
        folder->add("rows.csv", "1700000000\n1700000001\n1700000010\n1700000011\n");
        QCOMPARE(sortedNumbers(run("cluster rows.csv -k 2")["centroids"]), (QList<double>{1.7e9 + 0.5, 1.7e9 + 10.5}));
    }

    void resumesFromItsOwnCentroids_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"centroids.csv", "centroids.npy"}) QTest::newRow(name) << name;
    }
    void resumesFromItsOwnCentroids() {
        QFETCH(QString, name);
        run("blobs -n 3000 -d 3 -k 5 -o blobs.csv");
        const QJsonObject first = run("cluster blobs.csv -k 7 --init random --restarts 3 --centroids " + name);
        const QJsonObject second = run("cluster blobs.csv -k 7 --init " + name);
        QVERIFY(sortedNumbers(second["centroids"]) == sortedNumbers(first["centroids"]));
        QVERIFY(second["inertia"].toDouble() == first["inertia"].toDouble());
        QCOMPARE(second["iterations"], 2);
    }

    void dependsOnTheSeedAlone() {
        run("blobs -n 2e4 -d 3 -k 5 -o blobs.csv --seed 3");
        run("blobs -n 2e4 -d 3 -k 5 -o blobs.npy --seed 3");
        const QList<double> centroids = sortedNumbers(run("cluster blobs.csv -k 20")["centroids"]);
        QVERIFY(sortedNumbers(run("cluster blobs.npy -k 20 --threads 1")["centroids"]) == centroids);
        QVERIFY(sortedNumbers(run("cluster blobs.npy -k 20 --seed 1")["centroids"]) != centroids);
    }

    void spreadsBlobsByStandardDeviation() {
        run("blobs -n 100000 -d 3 -k 1 --spread 1,3 -o blob.npy");
        QVERIFY(std::abs(run("cluster blob.npy -k 1")["inertia"].toDouble() / 100'000 - (1 + 9 + 9)) < 0.3);
    }

    void keepsAFlatColor_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<QString>("color");
        QTest::newRow("12 megapixels of grey 201") << QSize(4000, 3000) << "#c9c9c9";
        QTest::newRow("pure red") << QSize(31, 17) << "#ff0000";
    }
    void keepsAFlatColor() {
        QFETCH(QSize, size);
        QFETCH(QString, color);
        QImage image(size, QImage::Format_RGB32);
        image.fill(QColor(color));
        QVERIFY(image.save(folder->filePath("flat.png")));
        const QJsonObject json = run("quantize flat.png -k 4 -o out.png");
        QCOMPARE(json["palette"].toArray(), QJsonArray{color});
        QVERIFY(json["psnr_db"].isNull());
        QCOMPARE(QImage(folder->filePath("out.png")).convertToFormat(QImage::Format_RGB32), image);
    }

    void quantizesFromAGivenStart() {
        QImage image(4, 1, QImage::Format_RGB32);
        for (int x = 0; const int blue : {0, 10, 200, 210}) image.setPixel(x++, 0, qRgb(0, 0, blue));
        QVERIFY(image.save(folder->filePath("blues.png")));
        folder->add("start.csv", "0,0,255\n0,0,0\n");
        const QJsonObject json = run("quantize blues.png -k 2 --init start.csv -o out.png");
        QCOMPARE(json["palette"].toArray(), (QJsonArray{"#0000cd", "#000005"}));
        QCOMPARE(json["n"], 4);
        QVERIFY(json["timings_ms"]["write"].toDouble() > 0);
        QVERIFY(json["timings_ms"]["map"].isUndefined());
        QVERIFY(isNear(json["psnr_db"], 10 * std::log10(255.0 * 255 / (25.0 / 3))));
        const QImage written(folder->filePath("out.png"));
        QCOMPARE(written.colorCount(), 2);
        QCOMPARE(written.pixel(2, 0), qRgb(0, 0, 205));
    }

    void selectsTheBackendAskedFor() { QCOMPARE(run("devices")["backend"], backendName()); }

    void benchmarksTheRowsAskedFor() {
        const QJsonArray rows = run("bench --only \"1Mx3 k=6\"")["rows"].toArray();
        QCOMPARE(rows.size(), 1);
        const QJsonObject row = rows.first().toObject();
        QCOMPARE(row["name"], backendName() + " 1Mx3 k=6");
        for (const char* key : {"ms", "first_pass_ms", "last_pass_ms", "inertia"})
            QVERIFY2(row[key].toDouble() > 0, key);
        QVERIFY(row["target"]["met"].isBool());
    }

    void benchmarkExportsWhatOthersNeedToMatchIt() {
        const QString name = backendName() + " 1Mx3 k=6";
        const QJsonValue row = run("bench --no-opencv --export out --only \"" + name + '"').value("rows")[0];
        QVERIFY(row["peers"].isUndefined());
        const QJsonObject again = run("cluster out/data.npy -k 6 --init out/start.npy --max-iter 20");
        QVERIFY(isNear(again["inertia"], row["inertia"].toDouble()));
        const QJsonObject resumed = run("cluster out/data.npy -k 6 --init out/result.npy --max-iter 1");
        QVERIFY(resumed["inertia"].toDouble() <= row["inertia"].toDouble() * (1 + 1e-6));
    }

    void benchmarksAnotherMethod() {
        const QJsonValue row = run("bench --export out --only \"ward map\"").value("rows")[0];
        QVERIFY(row["ms"].toDouble() > 0 && row["ms"].toDouble() <= row["whole_ms"].toDouble());
        run("cluster out/data.npy --method agglomerative --linkage ward -k 30 --labels own.npy");
        QVERIFY(contents("own.npy") == contents("out/result.npy"));
        QCOMPARE(run("bench --list --only \"dbscan map\"")["rows"].toArray().size(), 1);
    }

    void benchmarksAMatrix() {
        const QJsonValue row = run("bench --export out --only \"" + backendName() + " l1 700x4096\"").value("rows")[0];
        QVERIFY(row["ms"].toDouble() > 0);
        run("distances out/data.npy --metric l1 -o all.npy");
        const QJsonObject exported = run("cluster out/result.npy -k 1");
        QCOMPARE(exported["n"], 16);
        const QByteArray all = contents("all.npy"), last = contents("out/result.npy");
        QCOMPARE(qFromLittleEndian<double>(last.end() - 16), qFromLittleEndian<float>(all.end() - 8));
    }

    void benchmarksAGivenPhoto() {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(folder->filePath("red.png")));
        const QJsonObject json = run("bench --only 1MP --image red.png");
        QCOMPARE(json["rows"][0]["n"], 1'000'000);
        QCOMPARE(json["rows"][0]["distinct_colors"], 1);
    }
};

LLOYD_SUITE(CliResultsTest)

} // namespace lloyd::test

#include "cli_results_test.moc"
