#include "compute/methods/gmm/gmm.h"
#include "gui/methods/gmm/mixture_view.h"
#include "gui/pages/choose_k/choose_k_page.h"
#include "gui/paint/cluster_colors.h"
#include "tests/gui/methods/in_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <numbers>

namespace lloyd::test {

/// The Gaussian mixture on the command line, in scenes and exports, and in the window.
class GmmWindowTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    QJsonObject command(const QString& line) const { return runInProcess(line, *m_folder).json; }

    [[nodiscard]] static bool fitTwo(TableDriver& driver) {
        if (!driver.cluster(2)) return false;
        driver.select("Method", "Gaussian mixture");
        return driver.finish();
    }

    static QPolygonF outlineOf(TableDriver& driver, int index) {
        return MixtureView().outlines(driver.moment(), *driver.view().space(),
                                      driver.view().viewport().projection)[index];
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }

    /// Two grids of 5 by 5 rows. Each has the variances 2 and 4 and the covariance 2, and their means are (0, 0) and
    /// (30, 10).
    void init() {
        requireCurrentBackend();
        m_folder = std::make_unique<ScratchFolder>();
        QByteArray table = "x,y\n";
        for (int row = 0; row < 50; ++row) {
            const int a = row % 5 - 2, b = row / 5 % 5 - 2, group = row / 25;
            table += QByteArray::number(30 * group + a) + ',' + QByteArray::number(10 * group + a + b) + '\n';
        }
        m_folder->add("t.csv", table);
        m_folder->add("means.csv", "x,y\n1,1\n28,9\n");
    }

    void theCommandLineFitsSavesAndPredicts() {
        const QJsonObject json =
            command("cluster t.csv --as-is --method gmm -k 2 --init means.csv -o rows.csv --save s.lloyd");
        const double likelihood = std::log(0.5 / (2 * std::numbers::pi * 2)) - 1;
        QVERIFY(std::abs(json["log_likelihood"].toDouble() - likelihood) < 1e-5);
        QVERIFY(std::abs(json["bic"].toDouble() - (11 * std::log(50) - 100 * likelihood)) < 1e-3);
        LLOYD_VERIFY_CONTAINS(contentsOf(path("rows.csv")), "x,y,cluster,probability\n-2,-4,0,1");
        command("replay s.lloyd --labels labels.csv");
        QCOMPARE(contentsOf(path("labels.csv")), QByteArray("0\n").repeated(25) + QByteArray("1\n").repeated(25));

        // The first row is half-way between the means. The second is nearer to the first mean, but lies along the
        // second component.
        QVERIFY(QFile::remove(path("t.csv")));
        m_folder->add("new.csv", "x,y\n15,5\n13,-7\n");
        command("predict new.csv --model s.lloyd -o new_rows.csv");
        const QByteArrayList lines = contentsOf(path("new_rows.csv")).split('\n');
        QVERIFY(std::abs(lines[1].split(',').last().toDouble() - 0.5) < 1e-3);
        QVERIFY(lines[2].startsWith("13,-7,1,"));

        m_folder->add("bad.lloyd", contentsOf(path("s.lloyd")).replace("\"full\"", "\"diag\""));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { command("predict new.csv --model bad.lloyd"); }),
                              "covariances must be 4 numbers, not 6");
    }

    void itPlaysInHalfStepsWithEllipses() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(fitTwo(driver));
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "the run has converged");
        const int first = driver.centroids()[0] < driver.centroids()[2] ? 0 : 1;
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({1, 0})), clusterColor(first)));

        // The ellipse reaches two deviations along x where y has its expected value.
        const QPolygonF outline = outlineOf(driver, first).translated(driver.pin(first));
        const QPointF rightmost = std::ranges::max(outline, {}, &QPointF::x);
        const QPoint wanted = driver.at({2 * std::numbers::sqrt2, 2 * std::numbers::sqrt2});
        QVERIFY(std::abs(rightmost.x() - wanted.x()) < 2 && std::abs(rightmost.y() - wanted.y()) < 8);

        driver.choose("Step Back");
        QVERIFY(driver.settle());
        QVERIFY(driver.text("position").endsWith("· M-step"));
    }

    void aPointBetweenTwoComponentsIsBlended() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(fitTwo(driver));
        // Two equal components at one place share every point equally.
        const int left = driver.centroids()[0] < driver.centroids()[2] ? 0 : 1;
        Setup setup = driver.document.setup();
        setup.edits = {{0, driver.centroids(), {0, 1}}};
        std::copy_n(&driver.centroids()[2 * left], 2, &setup.edits[0].centers[2 - 2 * left]);
        setup.position = 1;
        driver.document.restore(setup);
        QVERIFY(driver.settle());
        const QColor color = driver.picture("Points").pixel(driver.at({1, 0}));
        QVERIFY(isNear(color, blend(clusterColor(0), clusterColor(1), 0.5)));
    }

    void componentsAreDraggedAddedAndRemoved() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(fitTwo(driver));
        const double fitted = driver.frame().objective;
        const QPoint before = driver.pin(0), grip = before + outlineOf(driver, 0).first().toPoint() + QPoint(2, 0);
        const QPoint move(before.x() < driver.pin(1).x() ? 40 : -40, 0);
        driver.drag("Points", grip, grip + move);
        QVERIFY(driver.settle());
        QVERIFY((driver.pin(0) - before - move).manhattanLength() <= 2);
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "log-likelihood fell");
        QVERIFY(driver.finish() && std::abs(driver.frame().objective - fitted) < 1e-5);

        driver.choose("Add Centroids");
        driver.HandDriver::click(driver.at({31, 12}));
        QVERIFY(driver.finish() && driver.frame().shown->count() == 3);
        driver.choose("Remove Centroids");
        driver.HandDriver::click(driver.pin(0));
        QVERIFY(driver.finish());
        QCOMPARE(driver.frame().shown->ids, (std::vector{1, 2}));

        QVERIFY(driver.saveScene(path("edited.lloyd")));
        QCOMPARE(command("replay edited.lloyd")["log_likelihood"].toDouble(), driver.frame().objective);
    }

    void evictedFramesComeBack() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(driver.acceptPreview());
        Run run{driver.run().subject,
                RunSettings(mixtureSettingsOf({.components = 5, .maxIterations = 40, .tolerance = 0}))};
        std::vector<Frame> frames;
        Pacer pacer;
        completeRun(run, pacer, [&](const Frame& frame) { frames.push_back(frame); });
        run.frames = frames;
        run.budget = 10'000; // That is room for the centres of all frames, but not for their covariances.
        thinHistory(run, 0);
        const auto evicted = static_cast<int>(std::ranges::find_if(run.frames, isEvicted) - run.frames.begin());
        QVERIFY(evicted < std::ssize(frames));
        QCOMPARE(Recall(run, evicted, nullptr)(pacer).at(evicted)->shown->centers, frames[evicted].shown->centers);
    }

    void chooseKSuggestsTheLowestBic() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(fitTwo(driver));
        const double bic = driver.run().summary.value_or(RunSummary()).figures.at(0).value;
        driver.choose("Choose k");
        driver.type("Greatest k", "3");
        QVERIFY(driver.settle());
        const KSurvey& survey = driver.window.findChild<ChooseKPage*>()->survey();
        LLOYD_VERIFY_CONTAINS(driver.text("Choose k conclusion"), "Suggested: k = 2, with the lowest BIC");
        QCOMPARE(survey.mixtures().entries[1].bic, bic);
        driver.select("Covariance", "Tied");
        QVERIFY(driver.settle() && survey.mixtures().entries[1].bic < bic);
        driver.select("Method", "k-means");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("Choose k conclusion"), "silhouette");
    }
};

LLOYD_SUITE(GmmWindowTest)

} // namespace lloyd::test

#include "gmm_window_test.moc"
