#include "compute/pairs/pairs.h"
#include "tests/gui/window_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QComboBox>

namespace lloyd::test {
namespace {

/// Passes for a GPU that has room for 1,000 points and no image.
class SmallGpu : public Backend {
public:
    std::string name() const override { return "cuda"; }
    std::string deviceName() const override { return "Small GPU"; }
    std::string details() const override { return {}; }

    std::unique_ptr<Points> load(std::shared_ptr<const Dataset> dataset, Pacer& pacer) override {
        if (dataset->info().rows > 1000) throw DeviceError("The GPU is full.");
        return m_cpu->load(dataset, pacer);
    }
    std::unique_ptr<Points> loadImage(Pixels, Pacer&, ColorSpace) override { throw DeviceError("The GPU is full."); }
    std::unique_ptr<Pairs> loadPairs(const PairTables& tables, Pacer& pacer) override {
        return m_cpu->loadPairs(tables, pacer);
    }

private:
    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend;
};

OpenedBackend openSmallGpu(BackendChoice choice) {
    return choice == BackendChoice::Cpu ? openBackend(choice) : OpenedBackend{std::make_unique<SmallGpu>(), {}};
}

} // namespace

class DeviceFaultTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void anExperimentThatFailsLeavesTheRunOnTheGpu() {
        WindowDriver driver(BackendChoice::Auto, {}, openSmallGpu);
        QVERIFY(driver.finish());
        driver.choose("Streams");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "GPU");
        QCOMPARE(driver.text("streams source"), "Nothing has been measured.");
        QVERIFY(driver.run().data->onGpu && driver.find("Measure Streams")->isVisible());
        driver.choose("Compare Distances");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("distance times"), "every cell has the same bits");
    }

    void aDeviceErrorMovesTheWorkToTheCpu() {
        WindowDriver driver(BackendChoice::Auto, {}, openSmallGpu);
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("device"), "Small GPU");
        driver.type("Number of points", "2000");
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("message"), "The GPU is full. Going on with the CPU backend.");
        QCOMPARE(driver.find<QComboBox>("Backend")->currentText(), "CPU");
        QCOMPARE(driver.run().data->info.rows, 2000U);
        QVERIFY(driver.run().summary && !driver.run().data->onGpu);
    }

    void choosingTheOtherBackendKeepsTheHostCopy() {
        WindowDriver driver(BackendChoice::Auto, {}, openSmallGpu);
        QVERIFY(driver.finish());
        const auto dataset = driver.run().data->table()->dataset;
        QTest::keyClick(driver.find<QComboBox>("Backend"), Qt::Key_Down);
        QVERIFY(driver.finish());
        QVERIFY(!driver.run().data->onGpu);
        QCOMPARE(driver.run().data->table()->dataset, dataset);
    }

    void aContenderThatFailsDoesNotStopTheOthers() {
        WindowDriver driver(BackendChoice::Cpu, {}, openSmallGpu);
        driver.type("Number of points", "2000");
        QVERIFY(driver.finish());
        driver.choose("Compare");
        QVERIFY(driver.settle());
        const std::vector<Contender>& contenders = driver.session.comparer().contenders();
        QCOMPARE(contenders[0].failure, "The GPU is full.");
        QVERIFY(contenders[1].entry && contenders[2].entry);
    }

    void withoutAGpuTheWindowSaysWhy() {
        WindowDriver driver(BackendChoice::Auto, {}, [](BackendChoice) {
            return OpenedBackend{openBackend(BackendChoice::Cpu).backend, "There is no driver."};
        });
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("device details"), "There is no driver.");
        QVERIFY(!driver.find("Backend")->isVisible());
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::DeviceFaultTest)
#include "device_fault_test.moc"
