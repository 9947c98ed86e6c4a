#include "compute/methods/kmeans/steps.h"
#include "gui/pages/choose_k/choose_k_page.h"
#include "gui/pages/page_tabs.h"
#include "gui/pages/seeds/seeds_page.h"
#include "gui/pages/side_by_side/side_by_side_page.h"
#include "gui/paint/dot_plot.h"
#include "gui/views/canvas.h"
#include "gui/widgets/result_picker.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QComboBox>
#include <QSpinBox>

namespace lloyd::test {

/// Side by side, the seeds and the choice of k.
class ExploreTest : public QObject {
    Q_OBJECT

    static PageTabs& views(const WindowDriver& driver) { return *driver.window.findChild<PageTabs*>(); }

    /// Pins a run from a poor random start, and puts a shorter one from k-means++ beside it.
    static bool pinAndChangeStart(WindowDriver& driver) {
        driver.press(Qt::Key_N);
        if (!driver.settle()) return false;
        driver.press(Qt::Key_P);
        driver.find<QComboBox>("Start")->setCurrentText("k-means++");
        return driver.settle() && views(driver).timeline().pinned().run()->iterations() > driver.run().iterations();
    }

    static bool click(const WindowDriver& driver, const QString& charts, int index) {
        auto* picker = driver.find<ResultPicker>(charts);
        for (int y = 0; y < picker->height(); y += 2) {
            for (int x = 0; x < picker->width(); x += 2) {
                if (picker->indexAt(QPoint(x, y)) != index) continue;
                QTest::mouseClick(picker, Qt::LeftButton, {}, {x, y});
                return true;
            }
        }
        return false;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void headingsSayHowTheRunsDiffer() {
        WindowDriver driver(currentBackend());
        QVERIFY(pinAndChangeStart(driver));
        QCOMPARE(views(driver).page().info().id, "side-by-side");
        QCOMPARE(driver.text("Pinned heading"), "Pinned: random start");
        driver.press(Qt::Key_N);
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("Current heading"), "Current: k-means++, seed 2");
    }

    void runsStepTogetherUntilTheLongerEnds() {
        WindowDriver driver(currentBackend());
        QVERIFY(pinAndChangeStart(driver));
        const Moment& pinned = views(driver).timeline().pinned().moment();
        driver.press(Qt::Key_Home);
        while (driver.moment().frame(1)) {
            driver.press(Qt::Key_Right);
            QCOMPARE(pinned.frame()->iteration, driver.moment().frame()->iteration);
            QCOMPARE(pinned.frame()->step, driver.moment().frame()->step);
        }
        const int inStep = pinned.index;
        driver.press(Qt::Key_Right);
        QCOMPARE(pinned.index, inStep + 1);
        driver.press(Qt::Key_Left);
        QCOMPARE(pinned.index, inStep);
        QVERIFY(!driver.moment().frame(1));
        driver.press(Qt::Key_End);
        QVERIFY(!pinned.frame(1));
    }

    void playingGoesOnToThePinnedRunsEnd() {
        WindowDriver driver(currentBackend());
        QVERIFY(pinAndChangeStart(driver));
        const SideBySide& timeline = views(driver).timeline();
        driver.document.playback().setSpeed(16);
        driver.press(Qt::Key_Space);
        QVERIFY(timeline.playing());
        QVERIFY(waitFor([&] { return !timeline.playing(); }));
        QCOMPARE(timeline.pinned().moment().index, timeline.pinned().lastIndex());
    }

    void seedingsOfDifferentLengthsEndTogether() {
        const auto runOf = [](std::initializer_list<const Step*> kinds) {
            Run run;
            for (const Step* kind : kinds) run.frames.push_back({.step = kind, .shown = {}});
            return run;
        };
        const Run picked =
                      runOf({&steps::seed, &steps::seed, &steps::seed, &steps::assign, &steps::update, &steps::assign}),
                  drawn = runOf({&steps::seed, &steps::assign, &steps::repair});
        for (int index = 0; const int expected : {0, 0, 0, 1, 2, 2})
            QCOMPARE(frameInStep(picked, index++, drawn), expected);
        for (int index = 0; const int expected : {2, 3, 4}) QCOMPARE(frameInStep(drawn, index++, picked), expected);
        const Run edited = runOf({&steps::seed, &steps::edit, &steps::update, &steps::assign});
        for (int index = 0; const int expected : {2, 3, 4, 5}) QCOMPARE(frameInStep(edited, index++, picked), expected);
    }

    void bothSidesShareTheCamera() {
        WindowDriver driver(currentBackend());
        QVERIFY(pinAndChangeStart(driver));
        const auto corner = [&](const char* view) {
            const Viewport viewport = driver.find<Canvas>(view)->viewport();
            return (viewport.projection.pivotOnScreen - QRectF(QPointF(), viewport.size).center()).toPoint();
        };
        driver.drag("Pinned points", {70, 40}, {100, 60});
        QCOMPARE(corner("Current points"), QPoint(30, 20));
        driver.press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(corner("Pinned points"), QPoint(0, 20));
    }

    void pinGoesWithDataOfOtherAxes() {
        WindowDriver driver(currentBackend());
        QVERIFY(pinAndChangeStart(driver));
        driver.choose("Coffee Photo");
        QVERIFY(driver.finish());
        QVERIFY(!views(driver).timeline().hasPin());
        driver.press(Qt::Key_P);
        driver.type("k", "2");
        QVERIFY(driver.finish());
        QVERIFY(driver.find("Pinned image")->isVisible());
        QCOMPARE(driver.text("Pinned heading"), "Pinned: k = 6");
    }

    void dotsStandAtTheirValues() {
        std::vector<DotPlot::Value> values(100, {0, 1000});
        values.insert(values.end(), {{0, 1130}, {0, 4000}});
        const DotPlot plot({0, 0, 700, 200}, {"row"}, values, false, Theme(QPalette(), QFont()));
        const double left = plot.centerOf(0).x(), right = plot.centerOf(101).x();
        QCOMPARE(plot.centerOf(99).x(), left);
        QVERIFY(plot.centerOf(99).y() > 0);
        QCOMPARE(plot.centerOf(100).x(), left + (right - left) * 130 / 3000);
    }

    void clickedSeedOpensThatRun() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.settle());
        driver.choose("Try 100 Seeds");
        QVERIFY(driver.settle());
        const std::vector<SeedResult>& results = driver.window.findChild<SeedsPage*>()->survey().results();
        QCOMPARE(results.size(), 300U);
        LLOYD_VERIFY_CONTAINS(driver.text("Seeds conclusion"), "of 100, textbook k-means++ in ");
        LLOYD_VERIFY_CONTAINS(driver.text("Seeds conclusion"), "of 100, greedy k-means++ in ");
        const auto worst = std::ranges::max_element(results, {}, &SeedResult::inertia);
        QVERIFY(click(driver, "Seeds", static_cast<int>(worst - results.begin())));
        QVERIFY(driver.settle());
        QCOMPARE(views(driver).page().info().id, "points");
        QCOMPARE(driver.run().settings.seed, worst->seed);
        QCOMPARE(driver.run().frames.back().objective, worst->inertia);
        QCOMPARE(driver.run().iterations(), worst->iterations);
    }

    void seedOpensWhileOthersAreTriedAndEscapeStopsThem() {
        WindowDriver driver(currentBackend());
        driver.type("Number of points", "1000000");
        QVERIFY(driver.settle());
        driver.choose("Try 100 Seeds");
        const SeedSurvey& survey = driver.window.findChild<SeedsPage*>()->survey();
        QVERIFY(waitFor([&] { return survey.results().size() >= 3; }));
        driver.press(Qt::Key_End);
        driver.press(Qt::Key_Return);
        QVERIFY(waitFor([&] { return planOf(driver.run().settings).seeding == Seeding::KMeansPlusPlus; }));
        driver.press(Qt::Key_Escape);
        QVERIFY(!driver.document.activity());
        QVERIFY(survey.results().size() >= 3 && survey.results().size() < 300);
    }

    void suggestsKAndOpensOne() {
        WindowDriver driver(currentBackend());
        driver.choose("Blobs in 3-D");
        QVERIFY(driver.settle());
        driver.press(Qt::Key_5, Qt::ControlModifier);
        QVERIFY(driver.settle());
        const Sweep& sweep = driver.window.findChild<ChooseKPage*>()->survey().result();
        QCOMPARE(sweep.entries.size(), 12U);
        LLOYD_VERIFY_CONTAINS(driver.text("Choose k conclusion"),
                              QString("Suggested: k = %1,").arg(sweep.suggestion()->k));
        QVERIFY(click(driver, "Choose k", 3));
        QVERIFY(driver.settle());
        QCOMPARE(driver.find<QSpinBox>("k")->value(), 4);
        QVERIFY(std::abs(driver.run().frames.back().objective / sweep.entries[3].inertia - 1) < 1e-5);
    }

    void rangeOfKFollowsItsControlsAndTheData() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.settle());
        driver.choose("Try Each k");
        driver.type("Least k", "20");
        QVERIFY(driver.settle());
        const Sweep& sweep = driver.window.findChild<ChooseKPage*>()->survey().result();
        QCOMPARE(sweep.entries.size(), 1U);
        QCOMPARE(sweep.entries[0].k, 20);
        driver.type("Number of points", "10");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("Choose k conclusion"), "too few distinct points for k = 20");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ExploreTest)
#include "explore_test.moc"
