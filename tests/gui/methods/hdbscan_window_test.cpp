#include "gui/methods/hdbscan/tree_chart.h"
#include "gui/paint/cluster_colors.h"
#include "tests/gui/methods/in_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAbstractButton>

namespace lloyd::test {

/// HDBSCAN from the command line to the window, on two close groups, a far one and a stray row.
class HdbscanWindowTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }
    cli::Report command(const QString& line) const { return runInProcess(line, *m_folder); }

    /// Clusters the table, and returns the path of the scene.
    QString clustered() const {
        command(
            "cluster t.csv --as-is --method hdbscan --min-cluster-size 3 --min-samples 1 -o rows.csv --save s.lloyd");
        return path("s.lloyd");
    }

    const QByteArray m_labels = "0\n0\n0\n0\n0\n1\n1\n1\n1\n2\n2\n2\n-1\n";
    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        m_folder = std::make_unique<ScratchFolder>();
        m_folder->add("t.csv", "x,y\n0.5,0\n1.5,0\n2.5,0\n3.5,0\n3.5,2\n11.5,0\n12.5,0\n13.5,0\n14.5,0\n"
                               "44.5,0\n45.5,0\n46.5,0\n3.5,50\n");
    }

    void theCommandLineExportsReplaysAndPredicts() {
        clustered();
        LLOYD_VERIFY_CONTAINS(contentsOf(path("rows.csv")), "x,y,cluster,strength\n0.5,0,0,1\n");
        LLOYD_VERIFY_CONTAINS(contentsOf(path("rows.csv")), "3.5,2,0,0.5\n");
        command("replay s.lloyd --labels replayed.csv");
        QCOMPARE(contentsOf(path("replayed.csv")), m_labels);
        command("predict t.csv --model s.lloyd --labels own.csv");
        QCOMPARE(contentsOf(path("own.csv")), m_labels);
        m_folder->add("new.csv", "y,x\n3,13.5\n-9,13.5\n-9,45.5\n");
        command("predict new.csv --model s.lloyd --labels fresh.csv");
        QCOMPARE(contentsOf(path("fresh.csv")), "1\n-1\n2\n");
    }

    void aSceneKeepsTheSizesThatWereChosen() {
        const QJsonObject json = command("cluster t.csv --as-is --method hdbscan --labels a.csv --save a.lloyd").json;
        QCOMPARE(json["min_cluster_size"], 3);
        QCOMPARE(json["min_samples"], 3);
        LLOYD_VERIFY_CONTAINS(contentsOf(path("a.lloyd")), "\"min_samples\": 3");
        command("replay a.lloyd --labels b.csv");
        QCOMPARE(contentsOf(path("b.csv")), contentsOf(path("a.csv")));
    }

    void theWindowShowsTheTreeGrowAndShadesByStrength() {
        TableDriver driver(currentBackend(), clustered());
        QVERIFY(driver.settle());
        driver.saveScreenshot("hdbscan");
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "give 3 clusters, with 1 point as noise");
        QVERIFY(isNear(driver.dotColor({45.5, 0}), clusterColor(2)));
        QVERIFY(isNear(driver.dotColor({3.5, 50}), clusterColor(-1)));
        QVERIFY(!isNear(driver.dotColor({3.5, 2}), clusterColor(0)) &&
                !isNear(driver.dotColor({3.5, 2}), clusterColor(-1)));

        const QImage withoutEdges = driver.picture("Points");
        driver.choose("Step Back");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "its longest edge is 48");
        const QRect aroundEdge(driver.at({3.5, 27}) - QPoint(2, 2), QSize(5, 5));
        QVERIFY(driver.picture("Points").copy(aroundEdge) != withoutEdges.copy(aroundEdge));
    }

    void theLevelFollowsThePointerAndTheKeys() {
        TableDriver driver(currentBackend(), clustered());
        QVERIFY(driver.settle());
        auto* chart = static_cast<TreeChart*>(driver.find("Condensed tree"));
        const Theme theme(chart->palette(), chart->font());
        const auto at = [&](double distance) {
            const std::optional<TreePlot> plot = chart->plot(theme);
            return QPoint(100, plot ? qRound(plot->yOf(distance)) : 0);
        };
        driver.drag("Condensed tree", at(3), at(15));
        QVERIFY(driver.settle());
        const double level = driver.run().settings["cut_distance"];
        QVERIFY(level > 14 && level < 16);
        QCOMPARE(driver.moment().frame()->sizes, (std::vector<double>{9, 3}));
        QCOMPARE(driver.moment().frame()->shown->ids, (std::vector{0, 2}));
        LLOYD_VERIFY_CONTAINS(chart->accessibleDescription(), "2 clusters at 1");

        QTest::keyClick(chart, Qt::Key_Down);
        QVERIFY(driver.settle());
        QVERIFY(driver.run().settings["cut_distance"] < level);

        driver.find<QAbstractButton>("Automatic level")->click();
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().frame()->sizes, (std::vector<double>{5, 4, 3}));
        QVERIFY(!driver.find("Automatic level")->isEnabled());
    }
};

LLOYD_SUITE(HdbscanWindowTest)

} // namespace lloyd::test

#include "hdbscan_window_test.moc"
