#include "app/export/iteration_table.h"
#include "app/io/number_text.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/methods/kmeans/steps.h"
#include "gui/views/caption.h"
#include "tests/gui/hand_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QSpinBox>

namespace lloyd::test {

class HandsOnTest : public QObject {
    Q_OBJECT

    static void addSizes() {
        QTest::addColumn<QString>("points");
        QTest::newRow("600 points") << "600";
        QTest::newRow("a million") << "1000000";
    }

    static bool openSize(HandDriver& driver) {
        QFETCH(QString, points);
        driver.type("Number of points", points);
        return driver.finish();
    }

    /// The pixels of the Points view that `wanted` accepts.
    static int countPixels(const HandDriver& driver, bool (*wanted)(QRgb)) {
        const QImage picture = driver.picture("Points");
        int count = 0;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x) count += wanted(picture.pixel(x, y)) ? 1 : 0;
        return count;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void buttonNamesTheNextStepAndCaptionTheLast() {
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const auto* step = driver.find<QAction>("Step Forward");
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "has converged");
        driver.press(Qt::Key_Home);
        for (const QString next : {"Assign", "Update", "Assign"}) {
            QCOMPARE(step->iconText(), next);
            driver.press(Qt::Key_Right);
            QVERIFY(driver.text("caption").startsWith(next));
            LLOYD_VERIFY_CONTAINS(driver.text("caption"), formatNumber(driver.frame().objective, 6));
        }
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), formatCount(static_cast<double>(driver.frame().moved), "point"));
    }

    void changedPointsStandOut_data() { addSizes(); }
    void changedPointsStandOut() {
        HandDriver driver(currentBackend());
        QVERIFY(openSize(driver));
        const auto inkAt = [&](int index) {
            driver.document.playback().seek(index);
            const auto inky = [](QRgb color) { return std::max({qRed(color), qGreen(color), qBlue(color)}) < 110; };
            return driver.settle() ? countPixels(driver, inky) : 0;
        };
        QVERIFY(driver.run().frames[3].moved > 0);
        QVERIFY(inkAt(3) > inkAt(2) + 100); // Both show the same centroids.
    }

    void picksAppearOneAtATimeOverShadedPoints_data() { addSizes(); }
    void picksAppearOneAtATimeOverShadedPoints() {
        HandDriver driver(currentBackend());
        driver.runKMeans({.k = 6});
        QVERIFY(openSize(driver));
        const std::vector<Frame>& frames = driver.run().frames;
        for (int index = 0; index < 6; ++index) {
            QCOMPARE(frames[index].shown->count(), index + 1);
            QVERIFY(std::ranges::equal(frames[index].shown->centers,
                                       std::span(frames[6].shown->centers).first(2 * index + 2)));
        }
        const auto warmAt = [&](int index) {
            driver.document.playback().seek(index);
            return driver.settle() ? countPixels(driver, [](QRgb color) { return qRed(color) > qBlue(color) + 40; })
                                   : 0;
        };
        QVERIFY(warmAt(0) > warmAt(5) + 2000);
    }

    void manyPicksAreCutShort() {
        HandDriver driver(currentBackend());
        driver.runKMeans({.k = 200});
        QVERIFY(driver.finish());
        QCOMPARE(std::ranges::count(driver.run().frames, &steps::seed, &Frame::step), 12);
        QCOMPARE(driver.run().frames[11].shown->count(), 200);
    }

    void dragIsFollowedAndIsOneStep_data() {
        QTest::addColumn<QString>("points");
        QTest::addColumn<QString>("dimensions");
        QTest::addColumn<QString>("view");
        QTest::newRow("600 in 2-D") << "600" << "2" << "Points";
        QTest::newRow("a million in 2-D") << "1000000" << "2" << "Points";
        QTest::newRow("3-D") << "600" << "3" << "Points";
        QTest::newRow("photo") << "600" << "3" << "Colour cloud";
    }
    void dragIsFollowedAndIsOneStep() {
        QFETCH(QString, dimensions);
        QFETCH(QString, view);
        HandDriver driver(currentBackend());
        driver.type("Dimensions", dimensions);
        QVERIFY(openSize(driver));
        if (view != "Points") driver.choose("Coffee Photo");
        QVERIFY(driver.finish());
        const Frame before = driver.frame();
        const QPoint from = driver.pin(2, view), to = from + QPoint(12, -14);
        QWindow* window = driver.window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, driver.inWindow(from, view));
        for (const QPoint via : {from + QPoint(5, 0), to}) QTest::mouseMove(window, driver.inWindow(via, view));
        QVERIFY(driver.settle());
        QVERIFY((driver.pin(2, view) - to).manhattanLength() <= 2);
        const Frame held = driver.frame();
        QVERIFY(held.objective > before.objective);

        QTest::mouseRelease(window, Qt::LeftButton, {}, driver.inWindow(to, view));
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().step, &steps::edit);
        QCOMPARE(driver.frame().objective, held.objective);
        QVERIFY(driver.lastFrame().objective < held.objective);

        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().shown->centers, before.shown->centers);
        QVERIFY(!driver.find<QAction>("Undo")->isEnabled());
        driver.choose("Redo");
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().shown->centers, held.shown->centers);
    }

    void addingAndRemovingKeepTheOthersColours() {
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose("Remove Centroids");
        driver.click(driver.pin(1));
        QVERIFY(driver.finish());
        QCOMPARE(driver.frame().shown->ids, (std::vector{0, 2, 3, 4, 5}));
        QCOMPARE(driver.find<QSpinBox>("k")->value(), 5);
        driver.choose("Add Centroids");
        driver.click({90, 40});
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().shown->ids, (std::vector{0, 2, 3, 4, 5, 1}));
        QCOMPARE(driver.pin(5), QPoint(90, 40));
        driver.choose("Undo");
        driver.choose("Undo");
        QVERIFY(driver.settle());
        QVERIFY(driver.run().edits.empty());
    }

    void theLastCentroidStays() {
        HandDriver driver(currentBackend());
        driver.type("k", "1");
        QVERIFY(driver.finish());
        driver.choose("Remove Centroids");
        driver.click(driver.pin(0));
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "last centroid");
    }

    void keysDoWhatTheMouseDoes() {
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const auto settledAfter = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
            driver.press(key, modifiers);
            return driver.settle();
        };
        const QPoint from = driver.pin(0);
        driver.press(Qt::Key_C);
        for (int i = 0; i < 3; ++i) driver.press(Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(driver.settle());
        QCOMPARE(driver.pin(0), from - QPoint(30, 0));
        QVERIFY(settledAfter(Qt::Key_Z, Qt::ControlModifier));
        QCOMPARE(driver.pin(0), from);
        QVERIFY(settledAfter(Qt::Key_Delete));
        QCOMPARE(driver.frame().shown->count(), 5);
        driver.press(Qt::Key_2);
        QVERIFY(settledAfter(Qt::Key_Return, Qt::ShiftModifier));
        QCOMPARE(driver.frame().shown->count(), 6);
        driver.press(Qt::Key_4);
        QVERIFY(settledAfter(Qt::Key_Return, Qt::ShiftModifier));
        QVERIFY(driver.run().subject->info.rows > 600);
    }

    void strokesChangeThePointsAndLeaveTheCentroids_data() { addSizes(); }
    void strokesChangeThePointsAndLeaveTheCentroids() {
        HandDriver driver(currentBackend());
        QVERIFY(openSize(driver));
        const auto rows = [&] { return driver.settle() ? driver.run().subject->info.rows : 0; };
        const std::size_t original = rows();
        const QPoint pin = driver.pin(0);
        QVERIFY(driver.paintAStroke());
        const std::size_t painted = rows();
        QVERIFY(painted > original + original / 20);
        QCOMPARE(driver.pin(0), pin);
        driver.choose("Erase Points");
        driver.click(pin);
        QVERIFY(rows() < painted);
        driver.choose("Undo");
        QCOMPARE(rows(), painted);
        driver.choose("Undo");
        QCOMPARE(rows(), original);
        driver.choose("Redo");
        QCOMPARE(rows(), painted);
    }

    void editsOnAPartialFrameKeepK_data() {
        QTest::addColumn<bool>("improving");
        QTest::addColumn<bool>("painting");
        QTest::newRow("drag on a pick") << false << false;
        QTest::newRow("stroke on a pick") << false << true;
        QTest::newRow("drag on an Add") << true << false;
        QTest::newRow("stroke on an Add") << true << true;
    }
    void editsOnAPartialFrameKeepK() {
        QFETCH(bool, improving);
        QFETCH(bool, painting);
        HandDriver driver(currentBackend());
        if (improving)
            driver.choose("A bad start");
        else
            driver.runKMeans({.k = 6});
        QVERIFY(driver.finish());
        const int k = driver.document.settings().k();
        if (improving) driver.choose("Improve");
        QVERIFY(driver.finish());
        const std::vector<Frame>& frames = driver.run().frames;
        const auto partial = std::ranges::find(frames, improving ? &steps::add : &steps::seed, &Frame::step);
        driver.document.playback().seek(static_cast<int>(partial - frames.begin()));
        QVERIFY(driver.frame().shown->count() != k);
        if (painting) driver.choose("Paint Points");
        // An extra centroid lies on top of the one that it splits, so this takes the first by key.
        if (!painting) driver.press(Qt::Key_C);
        driver.press(painting ? Qt::Key_Return : Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().step, &steps::edit);
        QCOMPARE(driver.frame().shown->count(), k);
        QCOMPARE(driver.document.settings().k(), k);
    }

    void runKeepsEditsAndUndoBringsBackDroppedOnes() {
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose("Remove Centroids");
        driver.click(driver.pin(1));
        QVERIFY(driver.finish());
        const std::vector<Edit> edits = driver.run().edits;
        QCOMPARE(edits.size(), 1U);
        driver.press(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(driver.document.playback().playing());
        QVERIFY(driver.finish() && driver.run().edits == edits);
        driver.press(Qt::Key_N);
        QVERIFY(driver.finish() && driver.run().edits.empty());
        driver.choose("Undo");
        QVERIFY(driver.finish() && driver.run().edits == edits);
        driver.choose("Undo");
        QVERIFY(driver.finish() && driver.run().edits.empty());
        QVERIFY(!driver.find<QAction>("Undo")->isEnabled());
    }

    void undoTakesBackOneChangeAtATime() {
        HandDriver driver(currentBackend());
        QVERIFY(driver.finish() && driver.paintAStroke() && driver.finish());
        const std::size_t painted = driver.run().subject->info.rows;
        driver.press(Qt::Key_N);
        for (const char* k : {"7", "8"}) driver.type("k", k);
        driver.document.setFinishing({.despeckle = 3});
        const auto after = [&](const char* entry) {
            driver.choose(entry);
            const RunSettings settings = driver.finish() ? driver.run().settings : settingsFor({.k = 0});
            return QList<int>{driver.run().subject->info.rows == painted, static_cast<int>(settings.seed), settings.k(),
                              driver.document.finishing().despeckle};
        };
        QCOMPARE(after("Undo"), (QList{1, 1, 8, 0}));
        QCOMPARE(after("Undo"), (QList{1, 1, 6, 0}));
        QCOMPARE(after("Undo"), (QList{1, 0, 6, 0}));
        QCOMPARE(after("Undo"), (QList{0, 0, 6, 0}));
        QVERIFY(!driver.find<QAction>("Undo")->isEnabled());
        for (int i = 0; i < 3; ++i) driver.choose("Redo");
        QCOMPARE(after("Redo"), (QList{1, 1, 8, 3}));
    }

    void unknownChangesAreLeftOut() {
        std::vector<Frame> frames;
        const auto centroids = std::make_shared<const Centroids>(Centroids{{0}, {0}});
        for (const Step* kind : {&steps::edit, &steps::update, &steps::assign, &steps::add, &steps::assign,
                                 &steps::remove, &steps::assign})
            frames.push_back({.step = kind, .shown = centroids, .moved = 7});
        QByteArrayList column;
        for (const QByteArray& row : iterationTable(kMeans(), frames).trimmed().split('\n'))
            column << row.split(',')[2];
        QCOMPARE(column.join('|'), "changed_cluster||7||");
    }

    void enterGivesTheKeysBackToTheView() {
        HandDriver driver(currentBackend());
        driver.find("k")->setFocus();
        driver.type("k", "4");
        QVERIFY(driver.finish());
        driver.press(Qt::Key_Home);
        QCOMPARE(driver.moment().index, 0);
        driver.find("k")->setFocus();
        driver.choose("A bad start");
        QVERIFY(driver.finish());
        QVERIFY(driver.find("Points")->hasFocus());
    }

    void aLessonSaysThatItsDataHasChanged() {
        HandDriver driver(currentBackend());
        driver.choose("A bad start");
        QVERIFY(driver.finish() && !driver.find("lesson warning")->isVisible());
        const DataRecipe own = driver.document.recipe();
        driver.type("Number of points", "77");
        QVERIFY(driver.finish() && driver.find("lesson warning")->isVisible());
        driver.find<QPushButton>("Restart Lesson")->click();
        QVERIFY(driver.finish() && !driver.find("lesson warning")->isVisible());
        QVERIFY(driver.document.recipe() == own);
    }

    void aNewCanvasIsCentred() {
        HandDriver driver(currentBackend());
        const auto origin = [&] { return driver.find<Canvas>("Points")->viewport().projection.map({0, 0, 0}); };
        driver.choose("New Empty Canvas");
        QVERIFY(driver.settle());
        const QPointF centred = origin();
        driver.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(origin() != centred);
        driver.choose("New Empty Canvas");
        QVERIFY(driver.settle());
        QCOMPARE(origin(), centred);
    }

    void anEmptyCanvasIsPaintedAndErasedAgain() {
        HandDriver driver(currentBackend());
        driver.choose("New Empty Canvas");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "paint");
        driver.drag("Points", {200, 200}, {230, 200});
        QVERIFY(driver.finish());
        QCOMPARE(driver.frame().shown->count(), 6);
        driver.choose("Larger Brush");
        driver.choose("Erase Points");
        driver.drag("Points", {190, 200}, {240, 200});
        QVERIFY(driver.settle());
        QVERIFY(driver.run().subject->empty());
        QCOMPARE(driver.text("message"), "");
    }

    void improveGoesOnFromTheEnd_data() { addSizes(); }
    void improveGoesOnFromTheEnd() {
        HandDriver driver(currentBackend());
        QVERIFY(openSize(driver));
        // Three centroids start in one blob, and stay there.
        Setup setup = driver.document.setup();
        std::get<BlobRecipe>(setup.recipe).shape = Shape::Row;
        setup.edits = {{-1, {-41, 1, -39, -1, -40, 3, -24, 0, 0, 0, 32, 0}, {0, 1, 2, 3, 4, 7}}};
        driver.document.openSetup(setup);
        QVERIFY(driver.finish());
        const std::vector<Frame> before = driver.run().frames;
        driver.WindowDriver::click("Improve");
        QVERIFY(driver.finish());
        QCOMPARE(driver.run().frames[before.size() - 1].shown, before.back().shown);
        QVERIFY(std::ranges::count(driver.run().frames, &steps::add, &Frame::step) > 0);
        const Frame& added = *std::ranges::find(driver.run().frames, &steps::add, &Frame::step);
        QCOMPARE(std::vector(added.shown->ids.begin(), added.shown->ids.begin() + 7),
                 (std::vector{0, 1, 2, 3, 4, 7, 5}));
        QVERIFY(driver.frame().objective < before.back().objective / 2);
        QCOMPARE(driver.frame().shown->count(), 6);

        const std::size_t frames = driver.run().frames.size();
        driver.press(Qt::Key_I);
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "nothing better");
        QCOMPARE(driver.run().frames.size(), frames);
        for (Moment moment{driver.moment().run}; moment.frame(1); ++moment.index)
            if (moment.frame(1)->step != &steps::add) QVERIFY(!captionOf(moment).contains("converged"));

        driver.choose("Undo"); // Only the first was a step.
        QVERIFY(driver.finish());
        QCOMPARE(driver.run().frames.size(), before.size());
    }

    void anImprovedPhotoEndsOnAPalette() {
        HandDriver driver(currentBackend(), ":/samples/coffee.png");
        // The search for the best start would leave Improve nothing to find.
        driver.runKMeans({.k = 16}, {.automaticEffort = false});
        QVERIFY(driver.finish());
        const double before = driver.frame().objective;
        driver.choose("Improve");
        QVERIFY(driver.finish());
        QCOMPARE(driver.frame().step, &steps::round);
        QVERIFY(driver.frame().objective < before);
        for (Moment moment{driver.moment().run}; moment.frame(); ++moment.index)
            QVERIFY(captionOf(moment).contains(": "));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::HandsOnTest)
#include "hands_on_test.moc"
