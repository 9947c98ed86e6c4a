#include "app/playback/side_by_side.h"
#include "app/subjects/samples.h"
#include "compute/open_backend.h"
#include "gui/pages/page_tabs.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/fake_gpu.h"
#include "tests/gui/hand_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QComboBox>
#include <QFileDialog>

namespace lloyd::test {
namespace {

OpenedBackend openSmallGpu(BackendChoice choice) {
    const FakeGpu gpu;
    gpu.limitRows(1000);
    return gpu.opener()(choice);
}

/// A window whose run has ended on a GPU that is yet to fail.
struct DoomedWindow : HandDriver {
    using WindowDriver::click;

    explicit DoomedWindow(const QString& shown = "blobs", const FakeGpu& doomed = {})
        : HandDriver(BackendChoice::Auto, {}, doomed.opener()), gpu(doomed) {
        if (shown == "table") document.open(sampleTable());
        if (shown == "image") document.open(PastedImage{.image = smallPhoto()});
        QVERIFY(finish() && run().subject->onGpu);
    }

    static QImage smallPhoto() { return QImage(samplePhoto().path).scaled(60, 40); }

    void verifyOnCpu() {
        QVERIFY(waitFor([this] { return !run().subject->onGpu || document.engine().worker().idle(); }) && settle());
        LLOYD_VERIFY_CONTAINS(text("message"), FakeGpu::failure + QString(" Going on with the CPU backend."));
        QVERIFY(run().summary && !run().subject->onGpu);
    }

    FakeGpu gpu;
};

} // namespace

class DeviceFaultTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void anExperimentThatFailsLeavesTheRunOnTheGpu() {
        WindowDriver driver(BackendChoice::Auto, {}, openSmallGpu);
        QVERIFY(driver.finish());
        driver.choose("Streams");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "GPU");
        QCOMPARE(driver.text("streams source"), "Nothing has been measured.");
        QVERIFY(driver.run().subject->onGpu && driver.find("Measure Streams")->isVisible());
        driver.choose("Compare Distances");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("distance times"), "every cell has the same bits");
    }

    void aDeviceErrorMovesTheWorkToTheCpu() {
        WindowDriver driver(BackendChoice::Auto, {}, openSmallGpu);
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("device"), "Fake GPU");
        driver.type("Number of points", "2000");
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("message"), "The GPU is full. Going on with the CPU backend.");
        QCOMPARE(driver.find<QComboBox>("Backend")->currentText(), "CPU");
        QCOMPARE(driver.run().subject->info.rows, 2000U);
        QVERIFY(driver.run().summary && !driver.run().subject->onGpu);
    }

    void aRunEndsAlikeWhereverTheGpuFails_data() {
        QTest::addColumn<QString>("shown");
        for (const char* shown : {"blobs", "table", "image"}) QTest::newRow(shown) << shown;
    }
    void aRunEndsAlikeWhereverTheGpuFails() {
        QFETCH(QString, shown);
        DoomedWindow driver(shown);
        const std::vector<double> expected = driver.centroids();
        const RunSettings onGpu = driver.document.settings();
        int calls = 0;
        for (; !QTest::currentTestFailed(); calls += 1 + calls / 2) {
            driver.gpu.failAfter(calls);
            driver.document.runWith(onGpu);
            QVERIFY(driver.finish());
            if (!driver.gpu.hasFailed()) break;
            driver.verifyOnCpu();
            QVERIFY(driver.finish());
            QCOMPARE(driver.centroids(), expected);
        }
        QCOMPARE_GT(calls, 8);
    }

    void editsAndThePositionAndThePinOutliveTheGpu() {
        DoomedWindow driver;
        driver.choose("Pin This Run");
        driver.choose("Points");
        driver.choose("Next Seed");
        QVERIFY(driver.finish() && driver.paintAStroke());
        driver.choose("Step Forward");
        QVERIFY(driver.settle());
        const Setup before = driver.document.setup();
        const std::vector<double> centroids = driver.centroids();

        driver.gpu.failAfter(0);
        driver.choose("Side by Side");
        QVERIFY(driver.settle());
        driver.verifyOnCpu();
        const Setup after = driver.document.setup();
        QVERIFY(after.recipe == before.recipe && after.edits == before.edits && !after.edits.empty());
        QCOMPARE(after.position, before.position);
        QCOMPARE(driver.centroids(), centroids);
        const SideBySide& timeline = driver.window.findChild<PageTabs*>()->timeline();
        QVERIFY(timeline.hasPin());
        QVERIFY(!timeline.pinned().run()->subject->onGpu);
        driver.choose("Undo");
        QVERIFY(driver.settle() && strokesOf(driver.run().subject->recipe).empty());
    }

    void aTabIsFilledOnTheCpu_data() {
        QTest::addColumn<QString>("shown");
        QTest::newRow("Seeds") << "blobs";
        QTest::newRow("Choose k") << "blobs";
        QTest::newRow("Distances") << "blobs";
        QTest::newRow("Profiles") << "table";
    }
    void aTabIsFilledOnTheCpu() {
        QFETCH(QString, shown);
        const auto pictureAfter = [&](bool failing) {
            DoomedWindow driver(shown);
            if (failing) driver.gpu.failAfter(1);
            driver.choose(QTest::currentDataTag());
            if (!driver.settle()) return QImage();
            if (failing) driver.verifyOnCpu();
            Q_EMIT driver.document.requested(); // Takes the message away.
            QTest::qWait(50);                   // For the layouts.
            return driver.settle() ? driver.window.findChild<PageTabs*>()->page().figure().grab().toImage() : QImage();
        };
        const QImage expected = pictureAfter(false);
        QVERIFY(!expected.isNull() && pictureAfter(true) == expected);
    }

    void anExportThatTheGpuEndsSaysSoAndCanBeRepeated_data() {
        QTest::addColumn<QString>("shown");
        QTest::addColumn<QString>("name");
        QTest::newRow("Export Rows with Cluster") << "table" << "out.csv";
        QTest::newRow("Distance Matrix") << "blobs" << "out.npy";
        QTest::newRow("Nearest Neighbours") << "blobs" << "out.csv";
        QTest::newRow("Export Image") << "image" << "out.png";
        QTest::newRow("Run as Animated GIF") << "image" << "out.gif";
    }
    void anExportThatTheGpuEndsSaysSoAndCanBeRepeated() {
        QFETCH(QString, shown);
        QFETCH(QString, name);
        const ScratchFolder folder;
        const QString entry = QTest::currentDataTag(), path = folder.filePath(name);
        DoomedWindow driver(shown);
        driver.document.playback().setSpeed(Playback::speeds.back());
        for (const bool failing : {true, false}) {
            driver.choose(entry);
            if (entry == "Export Image") driver.click("Save");
            QVERIFY(driver.settle());
            driver.gpu.failAfter(0);
            driver.answerFileDialog(path);
            QVERIFY(driver.settle());
            QCOMPARE(QFile::exists(path), !failing);
            if (!failing) break;
            driver.verifyOnCpu();
            LLOYD_VERIFY_CONTAINS(driver.text("message"), name + "\" was not written");
        }
    }

    void theExportDialogMeasuresOnTheCpu() {
        DoomedWindow driver("image");
        driver.gpu.failAfter(0);
        driver.choose("Export Image");
        driver.verifyOnCpu();
        LLOYD_VERIFY_CONTAINS(driver.text("export quality"), "dB");
        QVERIFY(driver.find("Save")->isEnabled());
    }

    void aBatchGoesOnOnTheCpu_data() {
        QTest::addColumn<bool>("shared");
        QTest::newRow("a palette each") << false;
        QTest::newRow("one palette") << true;
    }
    void aBatchGoesOnOnTheCpu() {
        QFETCH(bool, shared);
        const ScratchFolder folder;
        const QStringList inputs{folder.filePath("a.png"), folder.filePath("b.png")};
        QVERIFY(DoomedWindow::smallPhoto().save(inputs[0]) && DoomedWindow::smallPhoto().rgbSwapped().save(inputs[1]));
        DoomedWindow driver;
        driver.choose("Quantize Many Files");
        Q_EMIT driver.window.findChild<QFileDialog*>()->filesSelected(inputs);
        if (shared) driver.click("One palette for all", {6, 8});
        driver.click("Start Batch");
        QVERIFY(driver.settle());
        const auto expected = snapshotOf(folder);
        QVERIFY(expected.size() == 4 && QDir(folder.filePath("quantized")).removeRecursively());

        driver.gpu.failAfter(5);
        driver.click("Start Batch");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("batch status"),
                 QString("Wrote 2 files. ") + FakeGpu::failure + " The rest was done on the CPU backend.");
        QCOMPARE(snapshotOf(folder), expected);
    }

    void choosingTheOtherBackendKeepsTheHostCopy() {
        WindowDriver driver(BackendChoice::Auto, {}, openSmallGpu);
        QVERIFY(driver.finish());
        const auto dataset = driver.run().subject->dataset();
        QTest::keyClick(driver.find<QComboBox>("Backend"), Qt::Key_Down);
        QVERIFY(driver.finish());
        QVERIFY(!driver.run().subject->onGpu);
        QCOMPARE(driver.run().subject->dataset(), dataset);
    }

    void aContenderThatFailsDoesNotStopTheOthers() {
        WindowDriver driver(BackendChoice::Cpu, {}, openSmallGpu);
        driver.type("Number of points", "2000");
        QVERIFY(driver.finish());
        driver.choose("Compare");
        QVERIFY(driver.settle());
        const std::vector<Contender>& contenders = driver.document.comparer().contenders();
        QCOMPARE(contenders[0].failure, "The GPU is full.");
        QVERIFY(contenders[1].entry && contenders[2].entry);
    }

    void withoutAGpuTheWindowSaysWhy() {
        WindowDriver driver(BackendChoice::Auto, {}, [](BackendChoice) {
            return OpenedBackend{openBackend(BackendChoice::Cpu).backend, "There is no driver."};
        });
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("device details"), "There is no driver.");
        QVERIFY(!driver.find("Backend")->isVisible());
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::DeviceFaultTest)
#include "device_fault_test.moc"
