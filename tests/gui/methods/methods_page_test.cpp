#include "app/runs/cluster_colors.h"
#include "compute/methods/registry.h"
#include "gui/pages/methods/methods_page.h"
#include "gui/widgets/result_picker.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>

namespace lloyd::test {

/// The page of all methods, and what the document does when the user goes from one method to another.
class MethodsPageTest : public QObject {
    Q_OBJECT

    static const Method& methodNamed(std::string_view id) { return **std::ranges::find(methods(), id, &Method::id); }

    static const MethodResult& resultOf(const WindowDriver& driver, std::string_view id) {
        const std::vector<MethodResult>& results = driver.window.findChild<MethodsPage*>()->survey().results();
        return *std::ranges::find(results, id, [](const MethodResult& each) { return each.settings.method().id; });
    }

    [[nodiscard]] static bool openRings(WindowDriver& driver) {
        if (!driver.finish()) return false;
        driver.runKMeans({.k = 2});
        driver.document.open(
            BlobRecipe{.points = 900, .dimensions = 2, .blobs = 2, .spread = {0.6}, .shape = Shape::Rings});
        return driver.finish();
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void densityMethodsFindTheRingsThatKMeansCuts() {
        TableDriver driver(currentBackend());
        QVERIFY(openRings(driver));
        driver.choose("Methods");
        QVERIFY(driver.settle());
        driver.saveScreenshot("methods-rings");
        QVERIFY(resultOf(driver, "kmeans").agreement < 0.3 && resultOf(driver, "kmeans").agreement > -0.1);
        QVERIFY(resultOf(driver, "dbscan").agreement > 0.9);
        QVERIFY(resultOf(driver, "hdbscan").agreement > 0.9);
        QCOMPARE(resultOf(driver, "agglomerative").last.shown->count(), 2);
        LLOYD_VERIFY_CONTAINS(driver.text("Methods conclusion"), "against the true blobs");

        const std::vector<double> sizes = resultOf(driver, "dbscan").last.sizes;
        driver.find<ResultPicker>("Methods")->setFocus();
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return}) driver.press(key);
        QVERIFY(driver.finish());
        QCOMPARE(driver.run().settings.method().id, "dbscan");
        QCOMPARE(driver.moment().frame()->sizes, sizes);
        QVERIFY(driver.view().isVisible());
    }

    void aGroupHasOneColourInEveryTile() {
        TableDriver driver(currentBackend());
        driver.document.open(BlobRecipe{.points = 300, .blobs = 4, .spread = {0.5}});
        driver.runKMeans({.k = 4, .restarts = 5});
        QVERIFY(driver.finish());
        driver.choose("Methods");
        QVERIFY(driver.settle());
        Pacer pacer;
        const Points& points = driver.run().subject->points();
        const Labels own = driver.lastFrame().shown->rowLabels(points, pacer);
        for (const Method* method : methods()) {
            const MethodResult& result = resultOf(driver, method->id);
            const Labels labels = result.last.shown->rowLabels(points, pacer);
            int alike = 0;
            for (std::size_t row = 0; row < 300; ++row) alike += result.colors[labels[row]] == clusterColor(own[row]);
            QVERIFY2(alike > 240, method->id.c_str());
        }
    }

    void aTableIsComparedWithItsColumnOfKinds() {
        const ScratchFolder folder;
        TableDriver driver(currentBackend(), folder.add("t.csv", threeGroups()));
        QVERIFY(driver.cluster(3));
        driver.choose("Methods");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("Methods conclusion"), "the column “kind”");
        for (const char* id : {"kmeans", "gmm", "agglomerative"}) QCOMPARE(resultOf(driver, id).agreement, 1.0);
    }

    void aMethodKeepsItsSettingsWhileAnotherIsTried() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.finish());
        RunSettings complete = driver.document.settingsWith(methodNamed("agglomerative"));
        complete.set("linkage", 2);
        driver.document.runWith(complete);
        QVERIFY(driver.finish());
        driver.select("Method", "k-means");
        QVERIFY(driver.finish());
        QCOMPARE(driver.document.settingsWith(methodNamed("agglomerative"))["linkage"], 2);
    }

    void anExportedStrengthIsNotClusteredAgain() {
        const ScratchFolder folder;
        const QByteArray rows =
            "x,y,cluster,probability\n1.5,2.5,0,0.91\n2.5,1.25,0,0.52\n9.5,8.5,1,0.73\n8.25,9,1,1\n";
        for (const QByteArray name : {"cluster", "group"}) {
            TableDriver driver(currentBackend(), folder.add("t.csv", QByteArray(rows).replace("cluster", name)));
            QVERIFY(driver.acceptPreview());
            QCOMPARE(driver.run().subject->tableFile()->preparation.roles[3].role == Role::Measure, name == "group");
        }
    }

    void kOutlivesAMethodThatHasNone() {
        TableDriver driver(currentBackend());
        QVERIFY(openRings(driver));
        driver.type("k", "4");
        for (const char* id : {"dbscan", "gmm"}) {
            driver.select("Method", QString::fromStdString(methodNamed(id).name));
            QVERIFY(driver.finish());
        }
        QCOMPARE(driver.run().settings.k(), 4);
    }

    void aDragEndsAtItsLastValueAndIsOneUndoStep() {
        TableDriver driver(currentBackend());
        QVERIFY(openRings(driver));
        driver.select("Method", "DBSCAN");
        QVERIFY(driver.finish());
        for (const double eps : {1.0, 2.0, 3.0, 500.0}) driver.document.tune("eps", eps);
        QVERIFY(driver.settle());
        QCOMPARE(driver.run().settings["eps"], 500);
        QCOMPARE(driver.moment().frame()->sizes, std::vector<double>{900});
        driver.choose("Undo");
        QVERIFY(driver.settle());
        QCOMPARE(driver.run().settings["eps"], 0);
        QCOMPARE(driver.run().settings.method().id, "dbscan");
    }
};

LLOYD_SUITE(MethodsPageTest)

} // namespace lloyd::test

#include "methods_page_test.moc"
