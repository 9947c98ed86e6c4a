#include "gui/methods/agglomerative/dendrogram_chart.h"
#include "gui/paint/cluster_colors.h"
#include "tests/gui/methods/in_process.h"
#include "tests/gui/pages/distances_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// Agglomerative clustering from the command line to the window, on six rows whose single linkage merges at the heights
/// 1.5, 2.5, 3.5, 10 and 24.
class AgglomerativeWindowTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    QJsonObject saveScene() const {
        return runInProcess("cluster t.csv --as-is --method agglomerative --linkage single -k 3 --labels labels.csv "
                            "--save s.lloyd",
                            *m_folder)
            .json;
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        m_folder = std::make_unique<ScratchFolder>();
        m_folder->add("t.csv", "x,y\n38,3.5\n1.5,0\n14,0\n0,0\n38,0\n4,0\n");
    }

    void theCommandLineClustersReplaysAndPredicts() {
        const QJsonObject json = saveScene();
        QCOMPARE(contentsOf(path("labels.csv")), "1\n0\n2\n0\n1\n0\n");
        QCOMPARE(json["sizes"].toArray(), (QJsonArray{3, 2, 1}));
        QCOMPARE(json["height"], 3.5);
        QCOMPARE(json["next_height"], 10);
        runInProcess("replay s.lloyd --labels again.csv", *m_folder);
        QCOMPARE(contentsOf(path("again.csv")), contentsOf(path("labels.csv")));
        m_folder->add("new.csv", "x,y\n8.5,0\n9.5,0\n500,-70\n");
        runInProcess("predict new.csv --model s.lloyd --labels new-labels.csv", *m_folder);
        QCOMPARE(contentsOf(path("new-labels.csv")), "0\n2\n1\n");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { runInProcess("cluster t.csv --method agglomerative", *m_folder); }),
                              "-k is required");
    }

    void theDendrogramIsPaintedInLessRoomThanItsMargins() {
        saveScene();
        TableDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.finish());
        QWidget* chart = driver.find("Dendrogram");
        chart->setFixedSize(12, 12);
        QCOMPARE(chart->grab().size(), QSize(12, 12));
    }

    void mergesPlayInOrder() {
        saveScene();
        TableDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "The next merge would be at 10 units.");
        driver.choose("Step Back");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("caption"),
                 "Merge: cluster 3 (1 point, marked) joined cluster 1 (1 point) at a height of 3.5 "
                 "units, leaving 3 clusters.");
        driver.document.playback().seek(0);
        QVERIFY(driver.settle());
        QCOMPARE(driver.model("Clusters").rowCount(), 6);
    }

    void theCutFollowsThePointerAndTheKeys() {
        saveScene();
        TableDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.finish());
        auto* chart = static_cast<DendrogramChart*>(driver.find("Dendrogram"));
        const auto atHeight = [&](double height) { return QPoint(100, qRound(chart->yOf(height).value_or(0))); };
        driver.drag("Dendrogram", atHeight(7), atHeight(17));
        QVERIFY(driver.settle());
        QCOMPARE(chart->accessibleDescription(), "2 clusters from 10 to 24");
        QVERIFY(isNear(driver.dotColor({14, 0}), clusterColor(0)));
        QCOMPARE(driver.run().summary.value_or(RunSummary()).stages.size(), 1U);

        for (int press = 0; press < 2; ++press) driver.press(Qt::Key_Down);
        QVERIFY(driver.settle());
        QVERIFY(driver.write("Export Rows with Cluster", {path("rows.csv")}));
        QCOMPARE(contentsOf(path("rows.csv")), "x,y,cluster\n38,3.5,1\n1.5,0,0\n14,0,2\n0,0,0\n38,0,3\n4,0,0\n");
    }

    void theMatrixIsInTheDendrogramsOrder() {
        saveScene();
        DistancesDriver driver(currentBackend(), path("s.lloyd"));
        QVERIFY(driver.showDistances());
        QCOMPARE(driver.part().down.rows, (std::vector<std::size_t>{1, 3, 5, 2, 0, 4}));
        QCOMPARE(driver.part().runLabels, (std::vector{0, 2, 1}));
        QCOMPARE(driver.part().starts, (std::vector<std::size_t>{0, 3, 4, 6}));
    }

    void everyFrameOfABigRunCanBeShown() {
        DistancesDriver driver(currentBackend());
        QVERIFY(driver.finish());
        BlobRecipe blobs = std::get<BlobRecipe>(driver.document.recipe());
        blobs.points = 2000;
        driver.document.open(blobs);
        QVERIFY(driver.finish());
        driver.select("Method", "Agglomerative");
        QVERIFY(driver.finish());
        driver.document.playback().seek(1);
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "too many to list");
        for (const char* page : {"Points", "Distances"}) {
            driver.choose(page);
            for (const int index : {0, 1, 2, 3}) {
                driver.document.playback().seek(index);
                QVERIFY(driver.settle());
                QCOMPARE(driver.text("message"), "");
            }
        }
    }
};

LLOYD_SUITE(AgglomerativeWindowTest)

} // namespace lloyd::test

#include "agglomerative_window_test.moc"
