#include "gui/views/pass_chart.h"
#include "gui/views/scatter_view.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTableView>

namespace lloyd::test {

class BlobsWindowTest : public QObject {
    Q_OBJECT

    /// Leaves the window in the middle of a run that takes many seconds on any device.
    static bool startLongRun(WindowDriver& driver) {
        driver.type("Number of points", "1000000");
        if (!driver.settle()) return false;
        driver.type("Starts", "1000");
        driver.type("k", "200");
        QTest::qWait(50);
        return driver.document.activity().has_value();
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void opensOnBlobsThatPlayToTheEnd() {
        WindowDriver driver(currentBackend());
        QVERIFY(waitFor([&] { return driver.moment().index > 0; }));
        QVERIFY(driver.document.playback().playing());
        for (int i = 0; i < 4; ++i) driver.press(Qt::Key_BracketRight);
        QCOMPARE(driver.document.playback().speed(), 16);
        QVERIFY(waitFor([&] { return !driver.document.playback().playing(); }));
        QCOMPARE(driver.moment().frame(), &driver.run().frames.back());
        QCOMPARE(driver.run().subject->onGpu, currentBackend() == BackendChoice::Cuda);
    }

    void panelsShowTheRun() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const int iterations = driver.run().iterations();
        QCOMPARE(driver.text("device"), driver.run().subject->deviceName);
        LLOYD_VERIFY_CONTAINS(driver.text("outcome"), QString("s, %1 iterations").arg(iterations));
        QCOMPARE(driver.text("position"), QString("Iteration %1 of %1 · assign").arg(iterations));
        const auto charts = driver.window.findChildren<PassChart*>();
        QCOMPARE(charts.size(), 4);
        for (const PassChart* chart : charts) QCOMPARE(std::ssize(chart->chart().values), iterations);
        const QAbstractItemModel* table = driver.find<QTableView>("Clusters")->model();
        int points = 0;
        for (int row = 0; row < table->rowCount(); ++row) points += table->index(row, 1).data().toInt();
        QCOMPARE(points, 600);
    }

    void stepsBothWaysByHalves() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.press(Qt::Key_Home);
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("position"), "Starting centroids");
        const QImage seeded = driver.picture("Points");
        for (const char* half : {"assign", "update"}) {
            driver.press(Qt::Key_Right);
            QCOMPARE(driver.text("position"), QString("Iteration 1 of %1 · ").arg(driver.run().iterations()) + half);
        }
        QVERIFY(driver.settle());
        QVERIFY(driver.picture("Points") != seeded);
        driver.press(Qt::Key_Left);
        driver.press(Qt::Key_Left);
        QVERIFY(driver.settle());
        QCOMPARE(driver.picture("Points"), seeded);
    }

    void scrubbingPausesAndSeeks() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.press(Qt::Key_Space);
        QVERIFY(driver.document.playback().playing());
        QCOMPARE(driver.moment().index, 0);
        const QRect groove = driver.find<QSlider>("Position in the run")->rect();
        driver.drag("Position in the run", groove.center(), {groove.right(), groove.center().y()});
        QVERIFY(!driver.document.playback().playing());
        QCOMPARE(driver.moment().index, driver.document.playback().lastIndex());
    }

    void spacePlaysWhileASpinBoxHasTheFocus() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.find("k")->setFocus();
        driver.press(Qt::Key_Space);
        QVERIFY(driver.document.playback().playing());
    }

    void controlsMakeTheBlobs() {
        WindowDriver driver(currentBackend());
        driver.type("Dimensions", "3");
        QVERIFY(driver.settle());
        QVERIFY(driver.run().subject->recipe == DataRecipe(defaultBlobs(3)));
        driver.type("Number of points", "5000");
        driver.type("Blobs", "4");
        driver.type("Data seed", "9");
        driver.type("Spread along z", "0.5");
        QVERIFY(driver.settle());
        const BlobRecipe expected{5000, 3, 4, {defaultSpread(3)[0], defaultSpread(3)[1], 0.5}, 9};
        QVERIFY(driver.run().subject->recipe == DataRecipe(expected));
    }

    void pointsAreDrawnWhereTheyAre_data() {
        QTest::addColumn<QString>("points");
        QTest::addColumn<QString>("dimensions");
        QTest::newRow("markers in 2-D") << "600" << "2";
        QTest::newRow("markers in 3-D") << "600" << "3";
        QTest::newRow("density in 2-D") << "400000" << "2";
        QTest::newRow("density in 3-D") << "400000" << "3";
    }
    void pointsAreDrawnWhereTheyAre() {
        QFETCH(QString, points);
        QFETCH(QString, dimensions);
        WindowDriver driver(currentBackend());
        driver.type("Dimensions", dimensions);
        driver.type("Number of points", points);
        driver.type("k", "1");
        QVERIFY(driver.finish());
        const auto* view = driver.find<ScatterView>("Points");
        const ScreenProjection before = view->viewport().projection;
        driver.drag("Points", {100, 100}, {120, 110});
        QVERIFY(driver.settle());
        const ScreenProjection after = view->viewport().projection;
        QCOMPARE(after.pivotOnScreen - before.pivotOnScreen, dimensions == "2" ? QPointF(20, 10) : QPointF());
        QCOMPARE(after.orientation != before.orientation, dimensions == "3");

        if (dimensions == "2") driver.choose("Voronoi Cells");
        const QImage picture = driver.picture("Points");
        const RowSource source = blobRows(std::get<BlobRecipe>(driver.document.recipe()));
        std::vector<double> rows(20 * source.columns);
        source.read(0, 20, rows.data());
        int blue = 0;
        for (std::size_t row = 0; row < 20; ++row) {
            const Vec3 place = view->space()->place(std::span(rows).subspan(row * source.columns, source.columns));
            const QPointF at = (after.map(place) + view->viewportRect().topLeft()) * picture.devicePixelRatio();
            const QRgb color = picture.pixel(static_cast<int>(at.x()), static_cast<int>(at.y()));
            blue += qBlue(color) > qRed(color) + 20 ? 1 : 0;
        }
        QVERIFY2(blue >= 18, qPrintable(QString::number(blue))); // The centroid or its trail may hide one or two.
    }

    void trueBlobsDoNotDependOnK() {
        WindowDriver driver(currentBackend());
        driver.type("k", "1");
        QVERIFY(driver.finish());
        const auto showsOrange = [&] {
            const QImage picture = driver.picture("Points");
            for (int y = 0; y < picture.height(); ++y)
                for (int x = 0; x < picture.width(); ++x)
                    if (const QRgb color = picture.pixel(x, y); qRed(color) > qBlue(color) + 180) return true;
            return false;
        };
        QVERIFY(!showsOrange());
        driver.choose("True Blobs");
        QVERIFY(driver.settle());
        QVERIFY(showsOrange());
    }

    void changingKMidRunShowsOnlyTheNewRun() {
        WindowDriver driver(currentBackend());
        QVERIFY(startLongRun(driver));
        driver.type("k", "3");
        driver.type("Starts", "1");
        QVERIFY(driver.finish());
        QVERIFY(driver.run().summary);
        for (const Frame& frame : driver.run().frames) QCOMPARE(frame.shown->count(), 3);
        QCOMPARE(driver.find<QTableView>("Clusters")->model()->rowCount(), 3);
    }

    void cancellingKeepsTheLastRun() {
        WindowDriver driver(currentBackend());
        QVERIFY(startLongRun(driver));
        auto* cancel = driver.find<QPushButton>("Cancel");
        QVERIFY(waitFor([&] { return cancel->isVisible(); }));
        LLOYD_VERIFY_CONTAINS(driver.text("activity"), "of 1000");
        QTest::mouseClick(cancel, Qt::LeftButton);
        QVERIFY(!driver.document.activity());
        QVERIFY(!cancel->isVisible());
        QVERIFY(driver.finish());
        QVERIFY(driver.run().summary);
        QCOMPARE(driver.find<QSpinBox>("k")->value(), 6);
        QCOMPARE(driver.find<QSpinBox>("Starts")->value(), 1);
    }

    void cancellingALoadKeepsTheData() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const Run* before = &driver.run();
        driver.type("Number of points", "30000000");
        driver.press(Qt::Key_Escape);
        QVERIFY(driver.settle());
        QCOMPARE(&driver.run(), before);
        QCOMPARE(driver.find<QSpinBox>("Number of points")->value(), 600);
    }

    void closingMidRunFreesTheData() {
        auto driver = std::make_unique<WindowDriver>(currentBackend());
        QVERIFY(startLongRun(*driver));
        const std::weak_ptr dataset = driver->run().subject->dataset();
        QVERIFY(driver->window.close());
        driver.reset();
        QVERIFY(dataset.expired());
    }

    void noClustersIsRefused() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const Run* before = &driver.run();
        RunSettings settings = before->settings;
        settings.setK(0);
        driver.document.runWith(settings);
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "k ");
        QCOMPARE(&driver.run(), before);
        QCOMPARE(driver.find<QSpinBox>("k")->value(), 6);
    }

    void noPointsIsRefused() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const Run* before = &driver.run();
        driver.document.open(BlobRecipe{.points = 0});
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "point");
        QCOMPARE(&driver.run(), before);
        QCOMPARE(driver.find<QSpinBox>("Number of points")->value(), 600);
    }

    void compareReachesTheRunsInertiaEverywhere() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        QTest::mouseClick(driver.find<QPushButton>("Compare"), Qt::LeftButton);
        QVERIFY(driver.settle());
        const std::vector<Contender>& contenders = driver.document.comparer().contenders();
        QCOMPARE(std::ssize(contenders), driver.document.engine().hasGpu() ? 3 : 2);
        for (const Contender& contender : contenders) {
            QVERIFY2(contender.entry, qPrintable(contender.failure));
            const ContestEntry entry = contender.entry.value_or(ContestEntry());
            QVERIFY(entry.milliseconds > 0);
            QVERIFY(std::abs(entry.inertia / driver.run().frames.back().objective - 1) < 1e-4);
        }
        QStringList cells;
        for (const QLabel* label : driver.find("Timing")->findChildren<QLabel*>()) cells << label->text();
        QVERIFY(cells.contains("OpenCV") && cells.contains("1×"));

        driver.type("k", "5");
        QVERIFY(driver.settle());
        QVERIFY(driver.document.comparer().contenders().empty());
    }

    void fitsASmallScreen() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose("Compare");
        QVERIFY(driver.settle());
        driver.window.resize(1280, 690); // Less a title bar.
        QVERIFY(driver.settle());
        QCOMPARE(driver.window.size(), QSize(1280, 690));
        QVERIFY(driver.find("Points")->width() > 640);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::BlobsWindowTest)
#include "blobs_window_test.moc"
