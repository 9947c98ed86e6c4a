#include "compute/methods/kmeans/steps.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/hand_driver.h"
#include "tests/support/backends.h"
#include "tests/support/suites.h"

#include <QDir>

#include <set>

namespace lloyd::test {

/// A run that is over its budget looks just like one that is not.
class HistoryTest : public QObject {
    Q_OBJECT

    static constexpr int clusters = 20;
    static constexpr std::size_t budget = std::size_t{8} * clusters * 28; ///< Eight iterations.

    /// Points with no structure take many iterations.
    [[nodiscard]] static bool runLong(HandDriver& driver, std::size_t bytes, bool refine = false) {
        if (!driver.settle()) return false;
        driver.document.setHistoryBudget(bytes);
        Setup setup{defaultBlobs(2), {}, {}, Setup::atEnd, false};
        std::get<BlobRecipe>(setup.recipe).shape = Shape::Uniform;
        std::get<BlobRecipe>(setup.recipe).points = 8000;
        setup.settings.setK(clusters);
        setup.settings.set("init", static_cast<int>(Seeding::Random));
        setup.settings.set("refine", refine);
        driver.document.openSetup(setup);
        return driver.finish();
    }

    static int aHollowFrame(const Run& run) {
        return static_cast<int>(std::ranges::find_if(run.frames.begin() + 15, run.frames.end(), isEvicted) -
                                run.frames.begin());
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void keepsFewCentroids() {
        HandDriver driver(currentBackend());
        QVERIFY(runLong(driver, budget));
        std::set<const Clusters*> kept;
        for (const Frame& frame : driver.run().frames)
            if (!isEvicted(frame)) kept.insert({frame.shown.get(), frame.labelledBy.get()});
        kept.erase(nullptr);
        QCOMPARE_GT(driver.run().iterations(), 30);
        QCOMPARE_LE(kept.size(), 9U);
    }

    void everyFrameComesBackToTheBit_data() {
        QTest::addColumn<bool>("refine");
        QTest::addColumn<int>("step");
        QTest::newRow("forwards") << false << 1;
        QTest::newRow("backwards") << false << -1;
        QTest::newRow("refined, in leaps") << true << -7;
    }
    void everyFrameComesBackToTheBit() {
        QFETCH(bool, refine);
        QFETCH(int, step);
        HandDriver driver(currentBackend());
        QVERIFY(runLong(driver, Run::defaultBudget, refine));
        const std::vector<Frame> whole = driver.run().frames;
        QVERIFY(std::ranges::none_of(whole, isEvicted));
        QVERIFY(runLong(driver, budget, refine));
        const int count = static_cast<int>(whole.size());
        QCOMPARE_LT(aHollowFrame(driver.run()), count);
        for (int index = step > 0 ? 1 : count - 1; index > 0 && index < count; index += step) {
            driver.document.playback().seek(index);
            QVERIFY(waitFor([&] { return driver.moment().index == index; }));
            QCOMPARE(driver.frame().shown->centers, whole[index].shown->centers);
            QCOMPARE(driver.frame().shown->ids, whole[index].shown->ids);
            QCOMPARE(driver.frame().sizes, whole[index].sizes);
            if (whole[index].labelledBy) QCOMPARE(driver.frame().labelledBy->centers, whole[index].labelledBy->centers);
        }
    }

    void playsToTheEndBesideAPinnedRun() {
        HandDriver driver(currentBackend());
        QVERIFY(runLong(driver, budget));
        driver.choose("Pin This Run");
        driver.choose("Run");
        driver.document.playback().setSpeed(16);
        QVERIFY(waitFor([&] { return !driver.document.playback().playing() && !driver.document.activity(); }));
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().index, driver.document.playback().lastIndex());
        QCOMPARE(driver.text("Pinned position"), driver.text("Current position"));
    }

    void aRecalledFrameCanBeEditedAndReturnedTo() {
        HandDriver driver(currentBackend());
        QVERIFY(runLong(driver, budget));
        const int index = aHollowFrame(driver.run());
        driver.document.playback().seek(index);
        QVERIFY(driver.settle());
        const std::vector<double> before = driver.centroids();
        driver.drag("Points", driver.pin(0), driver.pin(0) + QPoint(40, 0));
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().step, &steps::edit);
        QCOMPARE(driver.centroids().back(), before.back());
        driver.choose("Undo");
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().index, index);
        QCOMPARE(driver.centroids(), before);
    }

    void anExportWaitsForEachFrame() {
        const ScratchFolder folder;
        HandDriver driver(currentBackend());
        QVERIFY(runLong(driver, budget));
        driver.choose("Run as Numbered Frames");
        driver.answerFileDialog(folder.filePath("frames"));
        QVERIFY(driver.settle());
        QSet<QByteArray> pictures;
        for (const QFileInfo& file : QDir(folder.filePath("frames")).entryInfoList(QDir::Files))
            pictures << contentsOf(file.filePath());
        QCOMPARE(pictures.size(), std::ssize(driver.run().frames));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::HistoryTest)
#include "history_test.moc"
