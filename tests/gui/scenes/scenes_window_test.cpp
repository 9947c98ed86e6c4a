#include "app/scenes/scene.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/hand_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace lloyd::test {

class ScenesWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void anOldSceneIsNudgedOnlyOnceItIsChanged() {
        HandDriver driver(currentBackend(), ":/fixtures/version-2-lab.lloyd");
        QVERIFY(driver.finish());
        const std::vector<double> saved{89329, 36559, 33858, 42159, 38095};
        QCOMPARE(driver.run().frames.back().sizes, saved);
        driver.type("k", "4");
        QVERIFY(driver.finish());
        driver.type("k", "5");
        QVERIFY(driver.finish());
        QVERIFY(driver.run().frames.back().sizes != saved);
    }

    void sceneComesBackInTheWindowAndInReplay_data() {
        QTest::addColumn<QString>("source");
        for (const char* source : {"painted", "photo", "pasted", "table"}) QTest::newRow(source) << source;
    }
    void sceneComesBackInTheWindowAndInReplay() {
        QFETCH(QString, source);
        const ScratchFolder folder;
        const QString path = folder.filePath("work.lloyd");
        QCOMPARE(CliProcess(folder, "blobs -n 900 -d 4 -k 9 -o table.csv").finish().status, 0);
        std::vector<double> centroids, shown;
        int position = 0;
        {
            HandDriver driver(currentBackend(), source == "table" ? folder.filePath("table.csv") : "");
            QVERIFY(source == "table" ? driver.acceptPreview() : driver.finish());
            if (source == "table") driver.type("k", "6"); // The other sources have that k already.
            if (source == "painted") QVERIFY(driver.paintAStroke());
            if (source == "photo") driver.choose("Coffee Photo");
            if (source == "pasted") {
                QGuiApplication::clipboard()->setImage(QImage(":/samples/coffee.png").scaled(60, 40));
                driver.choose("Paste Image");
            }
            QVERIFY(driver.finish());
            driver.choose("Select Next Centroid");
            driver.choose("Remove Selected Centroid");
            QVERIFY(driver.finish());
            driver.choose("Improve");
            QVERIFY(driver.finish());
            centroids = driver.centroids();
            driver.document.playback().seek(position = driver.moment().index - 1);
            shown = driver.centroids();
            QVERIFY(driver.saveScene(path));
        }
        HandDriver driver(currentBackend(), path);
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().index, position);
        QCOMPARE(driver.centroids(), shown);

        const QJsonObject replayed = CliProcess(folder, "replay work.lloyd --backend cpu --json").finish().json();
        std::vector<double> values;
        for (const auto row : replayed["centroids"].toArray())
            for (const auto value : row.toArray()) values.push_back(value.toDouble());
        QCOMPARE(values, centroids);
        QCOMPARE(values.size(), 5 * driver.run().subject->info.columns);
    }

    void startsOnBlobsIfTheSceneIsDamaged() {
        const ScratchFolder folder;
        HandDriver driver(currentBackend(), folder.add("bad.lloyd", "{\"format\":"));
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "damaged");
        QCOMPARE(driver.run().subject->info.rows, 600);
    }

    void asksBeforeLosingPaintedPoints_data() {
        QTest::addColumn<QString>("entry");
        for (const char* entry : {"Quit", "Coffee Photo", "Rings"}) QTest::newRow(entry) << entry;
    }
    void asksBeforeLosingPaintedPoints() {
        QFETCH(QString, entry);
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish() && driver.paintAStroke());
        const auto kept = [&] {
            return driver.settle() && driver.window.isVisible() && !strokesOf(driver.run().subject->recipe).empty();
        };
        driver.choose(entry);
        driver.answer(QMessageBox::Cancel);
        QVERIFY(kept());
        driver.choose(entry);
        driver.answer(QMessageBox::Discard);
        QVERIFY(!kept());
    }

    void savingFromTheQuestionGoesOnToClose() {
        const ScratchFolder folder;
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish() && driver.paintAStroke());
        QVERIFY(!driver.window.close());
        driver.answer(QMessageBox::Save);
        driver.answerFileDialog(folder.filePath("kept.lloyd"));
        QVERIFY(waitFor([&] { return !driver.window.isVisible(); }));
        QVERIFY(readScene(folder.filePath("kept.lloyd")).setup.recipe == driver.document.recipe());
    }

    void paintedPointsOutliveAChangeOfTheBlobs() {
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish() && driver.paintAStroke());
        const std::size_t painted = driver.run().subject->info.rows - 600;
        driver.type("Number of points", "1000");
        QVERIFY(driver.settle() && !driver.asking());
        QCOMPARE(driver.run().subject->info.rows, 1000 + painted);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ScenesWindowTest)
#include "scenes_window_test.moc"
