#include "gui/paint/cluster_colors.h"
#include "tests/gui/methods/in_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QJsonDocument>

namespace lloyd::test {

/// DBSCAN through the command line, scenes, exports, `predict` and the window.
class DbscanWindowTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }
    cli::Report command(const QString& line) const { return runInProcess(line, *m_folder); }

    /// Saves a scene of two rows of points, whose ends are border points, and one point of noise.
    void saveScene() const { command("cluster t.csv --method dbscan --eps 10 --min-samples 3 --save s.lloyd"); }

    const QByteArray m_labels = "0\n0\n0\n0\n0\n-1\n1\n1\n1\n1\n";
    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        m_folder = std::make_unique<ScratchFolder>();
        m_folder->add("t.csv", "length,width\n0.5,5\n10.5,5\n20.5,5\n30.5,5\n40.5,5\n95.5,12\n"
                               "0.5,32\n10.5,32\n20.5,32\n30.5,32\n");
    }

    void itClustersExportsAndReplays() {
        const QJsonObject json =
            command("cluster t.csv --method dbscan --eps 10 --min-samples 3 -o rows.csv --save s.lloyd").json;
        QCOMPARE(json["sizes"].toArray(), (QJsonArray{5, 4}));
        QVERIFY(json["eps"] == 10 && json["core"] == 5 && json["noise"] == 1);
        QVERIFY(!json["timings_ms"].toObject().contains("k-distances"));
        LLOYD_VERIFY_CONTAINS(contentsOf(path("rows.csv")), "length,width,cluster,core\n0.5,5,0,0\n10.5,5,0,1\n");
        LLOYD_VERIFY_CONTAINS(contentsOf(path("rows.csv")), "\n95.5,12,-1,0\n");
        command("replay s.lloyd --labels labels.csv");
        QCOMPARE(contentsOf(path("labels.csv")), m_labels);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { command("cluster t.csv --method dbscan --eps 0"); }), "must be above 0");
    }

    void aSceneKeepsTheSuggestedEps() {
        const QJsonObject json =
            command("cluster t.csv --method dbscan --min-samples 2 --labels labels.csv --save s.lloyd").json;
        QCOMPARE(contentsOf(path("labels.csv")), m_labels);
        QVERIFY(json["eps"].toDouble() >= 10);
        QCOMPARE(QJsonDocument::fromJson(contentsOf(path("s.lloyd")))["settings"]["eps"], json["eps"]);
    }

    void itLabelsNewRows() {
        saveScene();
        command("predict t.csv --model s.lloyd --labels own.csv");
        QCOMPARE(contentsOf(path("own.csv")), m_labels);
        m_folder->add("new.csv", "width,length\n15,20.5\n5,45.5\n25,14\n");
        command("predict new.csv --model s.lloyd --labels new-labels.csv");
        QCOMPARE(contentsOf(path("new-labels.csv")), "0\n-1\n1\n"); // The second is near a border row alone.
    }

    void itShowsCoreBorderAndNoise() {
        saveScene();
        TableDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.finish());
        driver.saveScreenshot("dbscan");
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "2 clusters at ε = 10 units, with 5 core rows. 4 border rows");
        QVERIFY(isNear(driver.dotColor({10.5, 5}), clusterColor(0)) &&
                isNear(driver.dotColor({10.5, 32}), clusterColor(1)));
        QVERIFY(!isNear(driver.dotColor({40.5, 5}), clusterColor(0)));
        QVERIFY(std::abs(driver.dotColor({40.5, 5}).hue() - QColor(clusterColor(0)).hue()) < 5);
        QVERIFY(isNear(driver.dotColor({95.5, 12}), clusterColor(-1)));

        driver.document.playback().seek(2);
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("caption"), "Grow: cluster 0 started at a core row that was in no cluster yet.");
        QVERIFY(isNear(driver.dotColor({10.5, 5}), clusterColor(0)) &&
                !isNear(driver.dotColor({20.5, 5}), clusterColor(0)));
    }

    void theOutlineAtThePointerHasTheRadiusOnBothAxes() {
        command("cluster t.csv --method dbscan --standardize --eps 1 --save s.lloyd");
        TableDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.finish());
        const std::vector<double>& deviations = driver.run().subject->tableFile()->preparation.scaling.deviation;
        const QImage before = driver.picture("Points");
        driver.hover(driver.at({60, 18}));
        const QImage after = driver.picture("Points");
        for (const double share : {0.9, 1.05}) {
            for (const Vec3& place : {Vec3{60 + share * deviations[0], 18}, Vec3{60, 18 + share * deviations[1]}})
                QCOMPARE(after.pixel(driver.at(place)) != before.pixel(driver.at(place)), share < 1);
        }
    }

    void epsFollowsThePointerAndTheKeys() {
        saveScene();
        TableDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.finish());
        QWidget* chart = driver.find("k-distance curve");
        LLOYD_VERIFY_CONTAINS(chart->accessibleDescription(), "ε = 10 units: 2 clusters, 50.0% core, 10.0% noise");
        driver.drag("k-distance curve", chart->rect().center(), {chart->width() / 2, 1});
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(chart->accessibleDescription(), "1 cluster, 100");
        driver.choose("Undo");
        QVERIFY(driver.finish());
        QCOMPARE(driver.run().settings["eps"], 10);

        QTest::keyClick(chart, Qt::Key_Down);
        QVERIFY(driver.settle());
        QCOMPARE(driver.run().settings["eps"], 9.52);
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "all are noise");
        QTest::keyClick(chart, Qt::Key_Delete);
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(chart->accessibleDescription(), "(suggested)");

        driver.type("Min samples", "11");
        QVERIFY(driver.finish());
        driver.drag("k-distance curve", chart->rect().center(), {chart->width() / 2, 1});
        QVERIFY(driver.settle());
        QCOMPARE(driver.row("Clusters", 0), "Noise|10|");
    }
};

LLOYD_SUITE(DbscanWindowTest)

} // namespace lloyd::test

#include "dbscan_window_test.moc"
