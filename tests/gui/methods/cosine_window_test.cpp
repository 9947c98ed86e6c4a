#include "tests/app/cli/cli_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QComboBox>

namespace lloyd::test {

/// The cosine metric in the window.
class CosineWindowTest : public QObject {
    Q_OBJECT

    [[nodiscard]] static bool useMetric(TableDriver& driver, const QString& metric) {
        driver.select("Nearest by", metric);
        return driver.finish();
    }

    ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        m_folder = {}; // A file left by the other backend's case would make the save dialog ask before replacing it.
    }

    void theWindowSwitchesAndGoesBack() {
        TableDriver driver(currentBackend(), m_folder.add("t.csv", threeGroups() + "none,0,0\n"));
        QVERIFY(driver.cluster(3));
        QVERIFY(driver.run().subject->standardized());
        const std::vector<double> euclidean = driver.centroids();

        QVERIFY(useMetric(driver, "Cosine"));
        QVERIFY(!driver.run().subject->standardized());
        QCOMPARE(driver.run().subject->info.rows, 12U);
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "a mean cosine of");
        QVERIFY(driver.saveScene(m_folder.filePath("s.lloyd")));
        QCOMPARE(CliProcess(m_folder, "replay s.lloyd --json").finish().json().value("mean_cosine").toDouble(),
                 driver.run().summary.value_or(RunSummary()).figures.at(0).value);

        driver.choose("Undo");
        QVERIFY(driver.finish());
        QCOMPARE(driver.centroids(), euclidean);
    }

    void aCentroidIsDrawnAtItsMeanAndDraggedByDirection() {
        TableDriver driver(currentBackend(), m_folder.add("u.csv", "x,y\n3.5,0\n0,2.5\n1.5,0\n0,0.5\n"));
        QVERIFY(driver.cluster(1) && useMetric(driver, "Cosine"));
        QVERIFY(std::abs(driver.centroids()[0] - std::sqrt(0.5)) < 1e-6);
        QVERIFY((driver.pin(0) - driver.at({0.5, 0.5})).manhattanLength() <= 1);

        driver.drag("Points", driver.pin(0), driver.at({0.3, 0.4}));
        QVERIFY(driver.settle());
        QVERIFY(std::abs(driver.centroids()[0] - 0.6) < 0.01 && std::abs(driver.centroids()[1] - 0.8) < 0.01);
    }

    void anImageHasNoMetric() {
        TableDriver driver(currentBackend());
        QVERIFY(driver.settle() && useMetric(driver, "Cosine"));
        QVERIFY(driver.run().subject->hasUnitRows());
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        driver.document.open(PastedImage{.image = image});
        QVERIFY(driver.finish());
        QVERIFY(driver.run().subject->image() && driver.run().summary);
        QVERIFY(!driver.find<QComboBox>("Nearest by")->isVisible());
    }
};

LLOYD_SUITE(CosineWindowTest)

} // namespace lloyd::test

#include "cosine_window_test.moc"
