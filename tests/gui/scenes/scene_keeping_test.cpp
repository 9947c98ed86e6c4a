#include "app/scenes/scene.h"
#include "gui/views/image_view.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/drop.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/suites.h"

#include <QBuffer>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QMimeData>
#include <QTabWidget>

namespace lloyd::test {

/// What the window puts into a scene and keeps out of it, and how it finds a scene's data again.
class SceneKeepingTest : public QObject {
    Q_OBJECT

    static QByteArray fourColumns() {
        QByteArray table = "kind,a,b,c,d\n";
        for (int row = 0; row < 30; ++row)
            table += QString("k%1,%2.5,%3.5,%4.5,%5.5\n")
                         .arg(row % 3)
                         .arg(row % 3 * 9)
                         .arg(row % 7)
                         .arg(row % 5)
                         .arg(row % 4)
                         .toUtf8();
        return table;
    }

    /// Clicks the button of the question about a scene's data whose text holds `words`.
    static bool answer(TableDriver& driver, const QString& words) {
        if (!driver.settle()) return false;
        for (QAbstractButton* button : driver.find<QMessageBox>("scene data")->buttons())
            if (button->text().contains(words)) {
                button->click();
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                return true;
            }
        return false;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void aTablesViewComesBack_data() {
        QTest::addColumn<bool>("components");
        QTest::newRow("columns") << false;
        QTest::newRow("components") << true;
    }
    void aTablesViewComesBack() {
        QFETCH(bool, components);
        const ScratchFolder folder;
        const QString path = folder.filePath("s.lloyd");
        QStringList axes;
        CameraPose pose;
        {
            TableDriver driver(currentBackend(), folder.add("t.csv", fourColumns()));
            QVERIFY(driver.cluster(3));
            if (!components) driver.select("Axes", "Columns");
            driver.select("z", components ? driver.find<QComboBox>("z")->itemText(3) : "d");
            driver.select("Colour", "kind");
            driver.choose("Trails");
            QVERIFY(driver.settle());
            driver.view().nudge({40, 25});
            driver.view().zoom(2);
            axes = driver.axisNames();
            pose = driver.view().pose();
            driver.choose("Profiles");
            QVERIFY(driver.saveScene(path));
        }
        TableDriver driver(currentBackend(), path);
        QVERIFY(driver.settle());
        QCOMPARE(axes.size(), 3);
        QCOMPARE(driver.axisNames(), axes);
        QVERIFY(pose != CameraPose() && driver.view().pose() == pose);
        QCOMPARE(driver.find<QComboBox>("Colour")->currentText(), "kind");
        const auto* tabs = driver.window.findChild<QTabWidget*>();
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Profiles");
        QVERIFY(driver.saveScene(folder.filePath("again.lloyd")));
        QVERIFY(!readScene(folder.filePath("again.lloyd")).view.switches.at("trails"));
    }

    void aZoomedPlaneShowsTheSamePlaceAtAnySize() {
        Camera camera({{0, 0, 0}, {1000, 1, 0}}, Camera::Kind::Plane, true), other = camera;
        camera.zoom(8, {700, 100}, {800, 400});
        other.setPose(camera.pose(), {300, 600});
        const Vec3 center = camera.projection({800, 400}).unmap({400, 200});
        QVERIFY(center[0] > 700);
        QCOMPARE(other.projection({300, 600}).unmap({150, 300})[0], center[0]);
    }

    void aPastedImageIsStoredAsItsPixelsAlone() {
        QImage image = QImage(":/samples/coffee.png").scaled(60, 40);
        image.setText("Author", "a private name");
        QBuffer png;
        QVERIFY(image.save(&png, "png") && png.data().contains("a private name"));
        auto* mime = new QMimeData;
        mime->setData("image/png", png.data() + "a cropped-off remainder");
        QGuiApplication::clipboard()->setMimeData(mime);
        const ScratchFolder folder;
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose("Paste Image");
        QVERIFY(driver.finish());
        driver.find<ImageView>("Image")->moveDivider(0.25);
        QVERIFY(driver.saveScene(folder.filePath("s.lloyd")));
        const QByteArray stored = std::get<PastedImage>(readScene(folder.filePath("s.lloyd")).setup.recipe).encoded;
        QVERIFY(!stored.contains("private") && !stored.contains("remainder"));

        TableDriver reopened(currentBackend(), folder.filePath("s.lloyd"));
        QVERIFY(reopened.finish());
        QCOMPARE(reopened.run().subject->image()->image, driver.run().subject->image()->image);
        QCOMPARE(reopened.find<ImageView>("Image")->divider(), 0.75);
    }

    void aLessonIsSavedOnlyWithItsOwnData() {
        const ScratchFolder folder;
        TableDriver driver(currentBackend());
        driver.choose("A bad start");
        QVERIFY(driver.finish() && driver.saveScene(folder.filePath("own.lloyd")));
        QCOMPARE(readScene(folder.filePath("own.lloyd")).lesson.title, "A bad start");
        driver.type("Number of points", "1000");
        QVERIFY(driver.finish() && driver.saveScene(folder.filePath("other.lloyd")));
        QVERIFY(readScene(folder.filePath("other.lloyd")).lesson == Lesson());
    }

    void asksWhereMovedDataIs() {
        const ScratchFolder folder;
        const QString table = folder.add("t.csv", threeGroups());
        QCOMPARE(CliProcess(folder, "cluster t.csv -k 3 --save s.lloyd").finish().status, 0);
        QVERIFY(QFile::rename(table, folder.filePath("moved.csv")));
        TableDriver driver(currentBackend(), folder.filePath("s.lloyd"));
        QVERIFY(answer(driver, "Find It"));
        driver.answerFileDialog(folder.filePath("moved.csv"));
        QVERIFY(driver.finish());
        QCOMPARE(driver.centroids(), readScene(folder.filePath("s.lloyd")).model.value_or(FittedModel()).centroids);
        driver.choose("Save Scene");
        QVERIFY(driver.settle());
        QCOMPARE(CliProcess(folder, "replay s.lloyd").finish().status, 0);
    }

    void offersTheSameSettingsOnChangedData() {
        const ScratchFolder folder;
        folder.add("t.csv", "a,b\n1,2\n3,4\n");
        QCOMPARE(CliProcess(folder, "cluster t.csv -k 2 --seed 9 --save s.lloyd").finish().status, 0);
        folder.add("t.csv", "a,b\n1,2\n3,5\n8,8\n");
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const Run* before = &driver.run();
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(folder.filePath("s.lloyd"))});
        dropOn(driver.window, mime);
        QVERIFY(answer(driver, "Cancel") && driver.settle());
        QCOMPARE(&driver.run(), before);
        dropOn(driver.window, mime);
        QVERIFY(answer(driver, "Run on This Data") && driver.finish());
        QCOMPARE(driver.run().subject->info.rows, 3);
        QCOMPARE(driver.run().settings.k(), 2);
        QCOMPARE(driver.run().settings.seed, 9);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::SceneKeepingTest)
#include "scene_keeping_test.moc"
