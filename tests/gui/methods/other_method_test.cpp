#include "compute/methods/registry.h"
#include "gui/paint/cluster_colors.h"
#include "tests/gui/methods/bands.h"
#include "tests/gui/methods/in_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QJsonDocument>
#include <QSpinBox>

namespace lloyd::test {

/// Shows that a method needs nothing but its own class: `Bands` gets controls, options, playback, scenes, exports and
/// profiles, though no other code knows it.
class OtherMethodTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    /// Only this process has the method.
    cli::Report command(const QString& line) const { return runInProcess(line, *m_folder); }

    [[nodiscard]] static bool chooseBands(TableDriver& driver) {
        if (!driver.acceptPreview()) return false;
        driver.select("Method", "Bands");
        return driver.finish();
    }

    const QByteArray m_labels = "0\n0\n0\n-1\n1\n1\n";
    Bands m_bands;
    std::optional<ExtraMethod> m_offered;
    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        m_offered.emplace(m_bands);
        m_folder = std::make_unique<ScratchFolder>();
        m_folder->add(
            "t.csv",
            "kind,length,mass\nant,1.5,10.5\nant,2.5,20.5\nant,5,30.5\nbug,14.5,45.5\nbee,23.5,50.5\nbee,26.5,60.5\n");
    }
    void cleanup() { m_offered.reset(); }

    void itPlaysWithItsNoiseInGrey() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(chooseBands(driver));
        driver.saveScreenshot("other-method");
        QCOMPARE(driver.text("caption"), "Band 2 became a cluster.");
        QCOMPARE(driver.row("Clusters", 1), "1|2|");
        QCOMPARE(driver.row("Clusters", 2), "Noise|1|");
        QVERIFY(isNear(driver.dotColor({14.5, 45.5}), clusterColor(-1)));
        QVERIFY(isNear(driver.dotColor({23.5, 50.5}), clusterColor(1)));
        LLOYD_VERIFY_CONTAINS(driver.hover(driver.at({14.5, 45.5})), "Row 4 · noise");

        driver.choose("Step Back");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("position"), "Step 1 of 2 · admit");
        QCOMPARE(driver.row("Clusters", 1), "Noise|3|");
        QVERIFY(isNear(driver.dotColor({23.5, 50.5}), clusterColor(-1)));
    }

    void itsParametersHaveControlsThatUndo() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(chooseBands(driver));
        QVERIFY(driver.find("Band width")->isVisible() && !driver.find("k")->isVisible());
        QVERIFY(driver.find("Slack")->isVisible() && driver.find<QDoubleSpinBox>("Slack")->maximum() == 9);
        for (const char* entry : {"Add Centroids", "Improve", "Compare", "Export Centroids", "Try Each k", "Seeds",
                                  "Iterations as CSV", "Next Seed"})
            QVERIFY2(!driver.find<QAction>(entry)->isEnabled(), entry);
        driver.type("Least rows", "4");
        QVERIFY(driver.finish());
        QCOMPARE(driver.row("Clusters", 0), "Noise|6|");
        for (const char* page : {"Profiles", "Distances"}) {
            driver.choose(page);
            QVERIFY(driver.settle());
        }
        QCOMPARE(driver.text("message"), "");

        driver.choose("Undo");
        QVERIFY(driver.finish());
        QCOMPARE(driver.find<QSpinBox>("Least rows")->value(), 2);
        driver.choose("Undo");
        QVERIFY(driver.finish());
        QCOMPARE(&driver.run().settings.method(), &kMeans());
    }

    void itShowsProfilesAndSilhouettes() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(chooseBands(driver));
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        driver.saveScreenshot("other-method-profiles");
        QCOMPARE(driver.model("Profiles").headerData(3, Qt::Horizontal).toString(), "Noise");
        QCOMPARE(driver.row("Profiles", 0), "6|3|2|1");
        QCOMPARE(driver.row("Profiles", 1, 1), "3|25|14.5");
        driver.choose("Distances");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.find("Silhouette plot")->accessibleDescription(), "all 5 points");
    }

    void itExportsAndSaves() {
        TableDriver driver(currentBackend(), path("t.csv"));
        QVERIFY(chooseBands(driver));
        driver.type("Band width", "9");
        QVERIFY(driver.finish());
        QVERIFY(driver.write("Export Rows with Cluster", {path("rows.csv")}));
        LLOYD_VERIFY_CONTAINS(contentsOf(path("rows.csv")), "ant,5,30.5,0\nbug,14.5,45.5,-1\nbee,23.5,50.5,1\n");
        QVERIFY(driver.write("Save Scene As", {path("s.lloyd")}));

        TableDriver reopened(currentBackend(), path("s.lloyd"));
        QVERIFY(reopened.settle());
        QCOMPARE(reopened.run().settings["width"], 9);
        QCOMPARE(reopened.row("Clusters", 2), "Noise|1|");
        command("replay s.lloyd --labels labels.csv");
        QCOMPARE(contentsOf(path("labels.csv")), m_labels);
    }

    void anImageGoesBackToKMeans() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.select("Method", "Bands");
        QVERIFY(driver.finish() && &driver.run().settings.method() == &m_bands);
        driver.choose("Coffee Photo");
        QVERIFY(driver.finish() && driver.run().subject->image() && !driver.find("Method")->isVisible());
    }

    void itHasOptionsAndHelp() {
        const QJsonObject json =
            command("cluster t.csv --method bands --width 9 --labels labels.csv --save s.lloyd").json;
        QCOMPARE(contentsOf(path("labels.csv")), m_labels);
        QCOMPARE(json["method"], "bands");
        QCOMPARE(json["noise"], 1);
        QCOMPARE(json["sizes"].toArray(), (QJsonArray{3, 2}));
        QVERIFY(!json.contains("centroids") && !json.contains("inertia"));
        QCOMPARE(QJsonDocument::fromJson(contentsOf(path("s.lloyd")))["settings"].toObject(),
                 (QJsonObject{{"method", "bands"}, {"seed", 0}, {"width", 9}, {"tol", 7}, {"min_rows", 2}}));
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(command("cluster --help").text),
                              "bands: Smaller bands are noise (default 2)");

        LLOYD_VERIFY_CONTAINS(QString::fromStdString(command("cluster --help").text),
                              "bands: It shares its key with k-means (default 7)");

        const auto refusal = [&](const char* line) { return errorFrom([&] { command(line); }); };
        QCOMPARE(refusal("cluster t.csv --method bands -k 2"), "-k cannot go with --method bands.");
        QCOMPARE(refusal("cluster t.csv --min-rows 2"), "--min-rows cannot go with --method kmeans.");
        QCOMPARE(refusal("cluster t.csv"), "-k is required.");
        LLOYD_VERIFY_CONTAINS(refusal("cluster t.csv --method bands --width 0"), "--width must be from 0.001");
        LLOYD_VERIFY_CONTAINS(refusal("cluster t.csv --method bands --centroids c.csv"), "have none");
        LLOYD_VERIFY_CONTAINS(refusal("predict t.csv --model s.lloyd"), "Bands, cannot label new rows");
    }
};

LLOYD_SUITE(OtherMethodTest)

} // namespace lloyd::test

#include "other_method_test.moc"
