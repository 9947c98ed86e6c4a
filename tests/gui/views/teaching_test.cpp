#include "app/subjects/samples.h"
#include "compute/methods/gmm/gmm.h"
#include "compute/methods/registry.h"
#include "gui/methods/registry.h"
#include "gui/views/caption.h"
#include "gui/views/pass_chart.h"
#include "gui/views/teaching_layer.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>

namespace lloyd::test {

/// What the plot and the charts show a class: colours, numbers, guides, and the pace of playback.
class TeachingTest : public QObject {
    Q_OBJECT

    static const TeachingLayer& layerOf(const TableDriver& driver) {
        return *driver.view().findChild<TeachingLayer*>();
    }

    static Vec3 placeOf(const TableDriver& driver, std::size_t row) {
        Vec3 place{};
        driver.view().space()->placeRows(*driver.run().subject->dataset(), row, {&place, 1});
        return place;
    }

    /// Plays from the first frame, and returns the indices of the first `count` frames that follow, or of all.
    static std::vector<int> play(WindowDriver& driver, std::size_t count) {
        Playback& playback = driver.document.playback();
        playback.seek(0);
        std::vector<int> shown;
        QObject listener;
        connect(&playback, &Playback::frameChanged, &listener, [&] { shown.push_back(playback.moment().index); });
        playback.play();
        if (!waitFor([&] { return shown.size() >= count || !playback.playing(); })) return {};
        shown.resize(std::min(shown.size(), count));
        return shown;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void aFileSkipsFramesWhereBlobsLessonsAndStepsDoNot() {
        TableDriver driver(currentBackend());
        Playback& playback = driver.document.playback();
        playback.setSpeed(16);
        driver.runKMeans({.k = 12, .seeding = Seeding::Random, .refine = true});
        QVERIFY(driver.finish());
        QCOMPARE(play(driver, 4), (std::vector{1, 2, 3, 4}));

        driver.document.open(sampleTable());
        QVERIFY(waitFor([&] { return driver.run().subject->tableFile(); }));
        QVERIFY(playback.playing());
        driver.runKMeans({.k = 12, .seeding = Seeding::Random, .refine = true});
        QVERIFY(driver.finish());
        QCOMPARE_GT(playback.lastIndex(), 40);
        // At this speed the run has 125 ms, and a frame at least 40.
        const std::vector<int> shown = play(driver, 1000);
        QCOMPARE_LT(shown.size(), 8U);
        QCOMPARE(shown.back(), playback.lastIndex());
        driver.choose("Step Back");
        QCOMPARE(driver.moment().index, playback.lastIndex() - 1);

        playback.setInLesson(true);
        QCOMPARE(play(driver, 4), (std::vector{1, 2, 3, 4}));
        driver.document.open(samplePhoto());
        QVERIFY(driver.settle());
        QVERIFY(!playback.inLesson());
    }

    void twentyClustersAreNumberedAndKeepTheirColorsThroughAnEdit() {
        TableDriver driver(currentBackend());
        driver.runKMeans({.k = 20});
        QVERIFY(driver.finish());
        QCOMPARE_GT(Pins::numberedRadius(20, driver.view().viewport().size, {QPalette(), driver.view().font()}), 0);
        const std::vector<Argb> planned = driver.run().colors;
        QVERIFY(!planned.empty());
        driver.drag("Points", driver.pin(10), driver.pin(11) + QPoint(3, 0));
        QVERIFY(driver.settle());
        QCOMPARE(driver.run().edits.size(), 1U);
        QCOMPARE(driver.run().colors, planned);

        // Pin 11 now covers pin 10, whose number stands above the two.
        const auto label =
            driver.view().labels().at(driver.pin(10) - driver.view().viewportRect().topLeft() - QPoint(0, 22));
        QVERIFY(label && label->number == 10);
    }

    void trueBlobsTakeTheirClustersColors() {
        TableDriver driver(currentBackend());
        driver.document.open(BlobRecipe{.points = 200, .blobs = 8, .spread = {0.5}});
        driver.runKMeans({.k = 8, .restarts = 10});
        QVERIFY(driver.finish());
        const QImage byCluster = driver.picture("Points");
        const qint64 before = driver.view().pictureKey();
        driver.press(Qt::Key_B);
        QVERIFY(driver.settle());
        QVERIFY(driver.view().pictureKey() != before);
        QCOMPARE(driver.picture("Points"), byCluster);
    }

    void theChartsDotIsAtTheObjectiveOfEveryStep() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        for (int index = 1; index <= 4; ++index) {
            driver.document.playback().seek(index);
            const Chart chart = driver.find<PassChart>("Inertia")->chart();
            QCOMPARE(chart.course[chart.reached - 1], QPointF((index - 1) / 2.0, driver.frame().objective));
        }
    }

    void textbookPicksTellTheirChance() {
        TableDriver driver(currentBackend());
        driver.runKMeans({.k = 3, .seeding = Seeding::Textbook});
        QVERIFY(driver.finish());
        driver.choose("Go to Start");
        LLOYD_VERIFY_CONTAINS(captionOf(driver.moment()), "Pick 1 of 3: one draw, whose chance was 0.167%");
        driver.choose("Step Forward");
        const std::vector<double> picks = driver.centroids();
        const auto squared = [&](double x, double y) { return std::pow(x - picks[0], 2) + std::pow(y - picks[1], 2); };
        double total = 0;
        for (std::size_t row = 0; row < 600; ++row) total += squared(placeOf(driver, row)[0], placeOf(driver, row)[1]);
        LLOYD_VERIFY_CONTAINS(captionOf(driver.moment()),
                              QString::number(100 * squared(picks[2], picks[3]) / total, 'g', 3) + '%');
    }

    void everyObjectiveHasAFormula() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const int top = driver.view().viewportRect().top();
        driver.press(Qt::Key_F);
        QCOMPARE_GT(driver.view().viewportRect().top(), top);
        const QRect strip(0, 0, driver.view().width() - 60, driver.view().viewportRect().top() - top);
        const QImage atEnd = driver.picture("Points").copy(strip);
        driver.document.playback().seek(1);
        QVERIFY(driver.picture("Points").copy(strip) != atEnd);
        for (const Method* method : methods()) {
            const Run run{driver.run().subject, driver.document.settingsWith(*method)};
            QCOMPARE(methodViewOf(run).formula({std::make_shared<Run>(run)}).empty(), method->objective.key.empty());
        }
    }

    void linesAddUpToTheInertiaAndAreThinnedOnLargeData() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish()); // Lines are offered only once a run with centres is shown.
        driver.press(Qt::Key_O);
        driver.document.playback().seek(2); // After an update, the lines go to the centroids that have just moved.
        QVERIFY(driver.settle());
        const std::vector<double> centroids = driver.centroids();
        double sum = 0;
        QTRY_VERIFY(layerOf(driver).spokes());
        for (const auto& [place, cluster] : *layerOf(driver).spokes())
            for (int axis = 0; axis < 2; ++axis) sum += std::pow(place[axis] - centroids[2 * cluster + axis], 2);
        QCOMPARE_LT(std::abs(sum / driver.frame().objective - 1), 1e-5);

        driver.document.open(BlobRecipe{.points = 5000});
        QVERIFY(driver.finish());
        QTRY_VERIFY(layerOf(driver).spokes());
        QCOMPARE(layerOf(driver).spokes()->size(), SpokeArtist::mostSpokes);
    }

    void aPointsDistancesAreRightAndKeptInScenes() {
        const ScratchFolder folder;
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.press(Qt::Key_D);
        driver.choose("Distances");
        driver.type("Selected point", "42");
        driver.choose("Points");
        QVERIFY(driver.settle());
        const Vec3 point = placeOf(driver, 41);
        const std::vector<double> centroids = driver.centroids();
        QTRY_VERIFY(layerOf(driver).distances());
        const PointDistances found = *layerOf(driver).distances();
        QCOMPARE(found.nearest.size(), 6U);
        QCOMPARE(found.nearest.front().cluster, found.cluster);
        for (const auto& [cluster, distance] : found.nearest)
            QCOMPARE_LT(std::abs(distance -
                                 std::hypot(point[0] - centroids[2 * cluster], point[1] - centroids[2 * cluster + 1])),
                        1e-4);

        QVERIFY(driver.saveScene(folder.filePath("s.lloyd")));
        TableDriver other(currentBackend(), folder.filePath("s.lloyd"));
        QVERIFY(other.settle());
        QTRY_VERIFY(layerOf(other).distances());
        LLOYD_VERIFY_CONTAINS(layerOf(other).distancesText(other.moment()), "Nearest to point 42: centroid");
    }

    void aMixtureHasComponentsInTheEditMenu() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.document.runWith(driver.document.settingsWith(gaussianMixture()));
        QVERIFY(driver.finish());
        QCOMPARE(driver.find<QAction>("Move Centroids")->text(), "&Move Components");
        driver.drag("Points", driver.pin(0), driver.pin(0) + QPoint(30, 0));
        QVERIFY(driver.settle());
        QCOMPARE(driver.find<QAction>("Undo")->text(), "&Undo Move Component");
    }
};

LLOYD_SUITE(TeachingTest)

} // namespace lloyd::test

#include "teaching_test.moc"
