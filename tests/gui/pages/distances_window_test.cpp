#include "app/distances/matrix_cells.h"
#include "gui/paint/cluster_colors.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/pages/distances_driver.h"
#include "tests/gui/pictures.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QDir>
#include <QSpinBox>

#include <numeric>
#include <set>

namespace lloyd::test {

/// The Distances tab, and the neighbours that it shares with Points.
class DistancesWindowTest : public QObject {
    Q_OBJECT

    /// Rows 0, 1, 3 and 4 are clustered. The first is all zeros, and lies far from the medians.
    static QByteArray withAGap() { return "x,y\n0,0\n3.1,4.1\nNA,\n6.1,8.1\n30.1,40.1\n"; }

    static void addMetricRows() {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("option");
        QTest::newRow("l1") << "L1" << "l1";
        QTest::newRow("l2") << "Euclidean" << "l2";
        QTest::newRow("cosine") << "Cosine" << "cosine";
        QTest::newRow("dot") << "Dot" << "dot";
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void rowsFollowTheFramesClusters() {
        DistancesDriver driver(currentBackend());
        QVERIFY(driver.finish());
        QVERIFY(!driver.matrix().part()); // Nothing is computed for a hidden tab.
        QVERIFY(driver.showDistances());
        for (const int index : {1, driver.document.playback().lastIndex()}) {
            driver.document.playback().seek(index);
            QVERIFY(driver.settle());
            const std::vector<std::size_t>& starts = driver.part().starts;
            for (std::size_t cluster = 0; cluster < 6; ++cluster)
                QCOMPARE(static_cast<double>(starts[cluster + 1] - starts[cluster]), driver.frame().sizes[cluster]);
        }
        const QImage picture = driver.picture("Distance matrix");
        const QPoint inBlock = driver.cellAt(5, 25), outside = driver.cellAt(5, 590);
        QCOMPARE_GT(qGray(picture.pixel(inBlock)), qGray(picture.pixel(outside)) + 30);
        QCOMPARE(picture.pixel(driver.matrix().viewportRect().left() - 5, inBlock.y()), clusterColor(0));
        driver.saveScreenshot("distances");

        driver.press(Qt::Key_Home);
        QVERIFY(driver.settle());
        QVERIFY(driver.part().starts.empty() && std::ranges::is_sorted(driver.part().down.rows));
        QCOMPARE(driver.description("Silhouette plot"), "Silhouette. No clusters yet.");
    }

    void aLargeMatrixIsAnOverviewThatZoomsToTrueCells_data() { addMetricRows(); }
    void aLargeMatrixIsAnOverviewThatZoomsToTrueCells() {
        QFETCH(QString, entry);
        DistancesDriver driver(currentBackend());
        driver.type("Dimensions", "5");
        driver.type("Number of points", "1000000");
        QVERIFY(driver.showDistances());
        driver.select("Metric", entry);
        driver.type("Selected point", "999999");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.description("Distance matrix"), "Overview of 1 point in 977");
        LLOYD_VERIFY_CONTAINS(driver.description("Silhouette plot"), "sample of");
        QCOMPARE_LT(driver.cellError(), 1e-6);

        const std::size_t own = 999'998;
        const double sign = entry == "Dot" ? -1 : 1;
        const auto& members = driver.finder().found()->members;
        QCOMPARE(members.size(), 6U);
        const double last = sign * driver.distance(own, members.back().row);
        for (std::size_t row = 0; row < 1'000'000; row += 37)
            if (std::ranges::count(members, row, &Neighborhood::Member::row) == 0)
                QCOMPARE_GE(sign * driver.distance(own, row), last);
        for (const auto& member : std::span(members).subspan(1))
            QVERIFY(std::abs(member.distance - driver.distance(own, member.row)) < 1e-6 * driver.part().range.high);

        driver.press(Qt::Key_Z);
        QVERIFY(driver.settle());
        QCOMPARE(driver.description("Distance matrix"), "Every cell in view.");
        QCOMPARE_LT(driver.part().down.rows.size(), 16U);
        QCOMPARE(std::ranges::count(driver.part().down.rows, own), 1);
        QCOMPARE_LT(driver.cellError(), 1e-6);
    }

    void aTableKeepsItsRowNumbers() {
        const ScratchFolder folder;
        DistancesDriver driver(currentBackend(), folder.add("gap.csv", withAGap()));
        QVERIFY(driver.cluster(2) && driver.showDistances());
        driver.select("Metric", "L1");
        driver.document.playback().seek(0);
        QVERIFY(driver.settle());
        QWidget* matrix = &driver.matrix();
        // In two moves, since Qt drops one to where the pointer already is.
        for (const int across : {3, 2})
            QTest::mouseMove(driver.window.windowHandle(), matrix->mapTo(&driver.window, driver.cellAt(1, across)));
        QVERIFY(driver.settle());
        QCOMPARE(driver.description("Distance matrix"), "row 2 to row 4: 7 units");
        driver.click("Distance matrix", driver.cellAt(2, 0));
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("neighbours"), "Nearest to row 4: row 2 (7 units), 1 (14.2), 5 (56).");
        driver.find<QSpinBox>("Selected point")->stepDown();
        QCOMPARE(driver.find<QSpinBox>("Selected point")->value(), 2);

        driver.type("Selected point", "1");
        driver.select("Metric", "Cosine");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("neighbours"), "Nearest to row 1: row 2 (1), 4 (1), 5 (1).");
    }

    void theSilhouetteIsThatOfTheFrame() {
        const ScratchFolder folder;
        DistancesDriver driver(currentBackend(), folder.add("three.csv", "x\n0\n2\n10\n"));
        QVERIFY(driver.cluster(2) && driver.showDistances());
        // (0.8 + 0.75 + 0) / 3
        QCOMPARE(driver.description("Silhouette plot"), "Silhouette, mean 0.517. Euclidean, all 3 points");
        driver.type("k", "1");
        QVERIFY(driver.finish());
        QCOMPARE(driver.description("Silhouette plot"), "Silhouette. It needs two clusters.");
    }

    void aClickInPointsMarksNeighboursInBoth() {
        DistancesDriver driver(currentBackend());
        QVERIFY(driver.finish());
        std::vector<std::size_t> rows(600);
        std::iota(rows.begin(), rows.end(), 0);
        const std::size_t leftmost = std::ranges::min(rows, {}, [&](std::size_t row) { return driver.point(row)[0]; });
        QVERIFY(!colorsIn(driver.picture("Points")).contains(selectionColor));
        driver.click("Points", driver.at({driver.point(leftmost)[0], driver.point(leftmost)[1], 0}));
        QVERIFY(driver.settle());
        QVERIFY(colorsIn(driver.picture("Points")).contains(selectionColor));

        QVERIFY(driver.showDistances());
        driver.type("Neighbours", "12");
        QVERIFY(driver.settle());
        std::vector<std::size_t> marked;
        for (const std::size_t place : driver.part().markedPlaces) marked.push_back(driver.part().down.rows[place]);
        std::ranges::sort(rows, {}, [&](std::size_t row) { return driver.distance(leftmost, row); });
        rows.resize(13);
        QCOMPARE(marked, rows);
        QVERIFY(colorsIn(driver.picture("Distance matrix")).contains(selectionColor));

        driver.drag("Distance matrix", driver.cellAt(100, 100), driver.cellAt(300, 300));
        QCOMPARE(driver.finder().selected(), leftmost);
        driver.type("Number of points", "10");
        QVERIFY(driver.finish());
        QVERIFY(!driver.finder().selected() && driver.part().markedPlaces.empty());
    }

    void anImagesRowsAreItsColours() {
        const ScratchFolder folder;
        QImage image = flatImage({8, 8}, QColor(0x102030));
        image.setPixel(0, 0, 0xff132430);
        image.setPixel(1, 0, 0xffff2030);
        QVERIFY(image.save(folder.filePath("three.png")));
        DistancesDriver driver(currentBackend(), folder.filePath("three.png"));
        QVERIFY(driver.showDistances());
        driver.type("Selected point", "1");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("neighbours"), "Nearest to #102030: #132430 (5 levels), #ff2030 (239).");
        LLOYD_VERIFY_CONTAINS(driver.description("Silhouette plot"), "all 64 pixels");
    }

    void anEmptyCanvasHasNothingToMeasure() {
        DistancesDriver driver(currentBackend());
        QVERIFY(driver.showDistances());
        driver.choose("New Empty Canvas");
        QVERIFY(driver.settle());
        QVERIFY(!driver.matrix().part() && !driver.find("message")->isVisible());
        for (const char* entry : {"Compare Distances", "Zoom to Cells", "Distance Matrix", "Nearest Neighbours"})
            QVERIFY2(!driver.find<QAction>(entry)->isEnabled(), entry);
    }

    void exportsAreTheCommandLines_data() { addMetricRows(); }
    void exportsAreTheCommandLines() {
        QFETCH(QString, entry);
        QFETCH(QString, option);
        const ScratchFolder folder;
        DistancesDriver driver(currentBackend(), folder.add("gap.csv", withAGap()));
        QVERIFY(driver.cluster(2) && driver.showDistances());
        driver.select("Metric", entry);
        QVERIFY(driver.write("Distance Matrix", {folder.filePath("window.npy")}));
        QVERIFY(driver.write("Nearest Neighbours", {folder.filePath("window.csv")}));
        const QString command = "distances gap.csv --metric " + option;
        QCOMPARE(CliProcess(folder, command + " -o cli.npy").finish().status, 0);
        QCOMPARE(CliProcess(folder, command + " --neighbors 3 -o cli.csv").finish().status, 0);
        for (const QString suffix : {".npy", ".csv"})
            QCOMPARE(contentsOf(folder.filePath("window" + suffix)), contentsOf(folder.filePath("cli" + suffix)));
    }

    void aCancelledExportLeavesNothing() {
        const ScratchFolder folder;
        DistancesDriver driver(currentBackend());
        driver.type("Number of points", "2000000");
        QVERIFY(driver.finish());
        driver.choose("Nearest Neighbours");
        driver.answerFileDialog(folder.filePath("nearest.npy"));
        QVERIFY(waitFor([&] { return driver.document.activity().value_or(Activity{{}, 1}).fraction > 0; }));
        QVERIFY(driver.document.writing());
        driver.choose("Cancel");
        QVERIFY(driver.showDistances());
        QVERIFY(waitFor([&] { return QDir(folder.path()).isEmpty(QDir::Files | QDir::Hidden); }));
    }

    void aFileThatIsGoneIsNamed() {
        const ScratchFolder folder;
        // Past four million values, the digits are not kept in memory.
        const QByteArray row = QByteArray("1,2,").repeated(1000), rows = (row + "3\n" + row + "4\n").repeated(1001);
        DistancesDriver driver(currentBackend());
        driver.document.openSetup({TableFile{{folder.add("large.csv", rows)}}, settingsFor({.k = 1})});
        QVERIFY(driver.finish());
        QVERIFY(QFile::remove(folder.filePath("large.csv")));
        driver.choose("Zoom to Cells");
        QVERIFY(waitFor([&] { return driver.text("message").contains("changed or moved since it was opened"); }));
    }

    void aSmallTableHasAllItsDigitsWithoutItsFile() {
        const ScratchFolder folder;
        const QByteArray seconds =
            "t\n1500000000\n1500000001\n1500000003\n1500000006\n1700000000\n1700000020\n1700000050\n";
        DistancesDriver driver(currentBackend());
        driver.document.openSetup({TableFile{{folder.add("seconds.csv", seconds)}}, settingsFor({.k = 2})});
        QVERIFY(driver.finish());
        QVERIFY(QFile::remove(folder.filePath("seconds.csv")));
        QVERIFY(driver.showDistances());
        driver.type("Selected point", "6");
        for (const char* metric : {"L1", "Euclidean"}) {
            driver.select("Metric", metric);
            QVERIFY(driver.settle());
            LLOYD_VERIFY_CONTAINS(driver.text("neighbours"), QRegularExpression(R"(row 5 \(20\b.*, 7 \(30\), 4 )"));
            Pacer pacer;
            const std::array<std::size_t, 3> late{4, 5, 6};
            const std::vector<double> cells =
                MatrixCells(*driver.run().subject, Metric::L1, pacer).at(late, late, pacer);
            QCOMPARE(cells, (std::vector<double>{0, 20, 50, 20, 0, 30, 50, 30, 0}));
        }
    }

    void theTabExportsAsAPicture() {
        const ScratchFolder folder;
        DistancesDriver driver(currentBackend());
        QVERIFY(driver.showDistances());
        QVERIFY(driver.write("View as SVG", {folder.filePath("view.svg")}));
        const QString drawing = QString::fromUtf8(contentsOf(folder.filePath("view.svg")));
        for (const char* part : {"Euclidean distances, units", "Silhouette, mean", "<image"})
            QVERIFY2(drawing.contains(part), part);

        // Each frame waits for its own matrix and silhouettes, which have the clusters' colours from the second on.
        QVERIFY(driver.write("Run as Numbered Frames", {folder.filePath("frames")}));
        const int split = driver.matrix().width();
        for (const int number : {1, 2}) {
            const QImage frame(folder.filePath(QString("frames/frame-0000%1.png").arg(number)));
            QVERIFY(!frame.isNull());
            for (const QImage& plot :
                 {frame.copy(0, 0, split, frame.height()), frame.copy(split, 0, frame.width() - split, frame.height())})
                QCOMPARE(colorsIn(plot).contains(clusterColor(0)), number == 2);
        }
    }

    void lessonsCompareTheirWorkload_data() {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("workload");
        QTest::addColumn<QString>("silhouette");
        QTest::newRow("l2") << "A hundred million distances" << "Euclidean distances among 10,000 points of 40 columns"
                            << "all 10,000 points";
        QTest::newRow("l1") << "L1 in 4,096 dimensions" << "L1 distances among 700 points of 4,096 columns"
                            << "0.00";
    }
    void lessonsCompareTheirWorkload() {
        QFETCH(QString, title);
        QFETCH(QString, workload);
        QFETCH(QString, silhouette);
        DistancesDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose(title);
        QVERIFY(driver.settle());
        driver.saveScreenshot(QString("distances-compare-") + QTest::currentDataTag());
        LLOYD_VERIFY_CONTAINS(driver.text("distance times"), workload);
        LLOYD_VERIFY_CONTAINS(driver.text("distance times"), hasGpu() ? "every cell has the same bits" : "no GPU");
        LLOYD_VERIFY_CONTAINS(driver.description("Silhouette plot"), silhouette);
        QCOMPARE_LT(driver.cellError(), 1e-6);
        driver.select("Metric", "Cosine");
        QVERIFY(!driver.find("distance times")->isVisible());
    }

    void bytesAreWholeNumbersUpTo254() {
        DistancesDriver driver(currentBackend());
        driver.select("Shape", "Bytes");
        driver.type("Number of points", "5000");
        QVERIFY(driver.finish());
        std::set<double> values;
        for (std::size_t row = 0; row < 5000; ++row) values.insert(driver.point(row)[1]);
        QCOMPARE(values.size(), 255U);
        QCOMPARE(*values.begin(), 0);
        QCOMPARE(*values.rbegin(), 254);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::DistancesWindowTest)
#include "distances_window_test.moc"
