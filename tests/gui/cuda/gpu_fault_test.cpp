#include "tests/gui/cuda/trap.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/child_test.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <cuda_runtime_api.h>

namespace lloyd::test {
namespace {

using Taken = std::vector<std::shared_ptr<void>>;

Taken takeAllFreeMemory() {
    Taken taken;
    for (std::size_t bytes = std::size_t{1} << 36; bytes >= 2 << 20; bytes /= 2)
        for (void* memory = nullptr; cudaMalloc(&memory, bytes) == cudaSuccess;) taken.emplace_back(memory, cudaFree);
    cudaGetLastError();
    return taken;
}

} // namespace

/// Faults of a real GPU.
class GpuFaultTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<BackendChoice>("backend");
        QTest::newRow("cuda") << BackendChoice::Cuda;
    }
    void init() { requireCurrentBackend(); }

    void theWindowGoesOnWhenMemoryRunsOut() {
        WindowDriver driver(BackendChoice::Auto);
        QVERIFY(driver.finish() && driver.run().data->onGpu);
        // Points that do not fit are streamed, but these centroids and their sums must be on the device.
        const RunSettings settings{.k = 1500, .seeding = Seeding::Random, .maxIterations = 1};
        Taken taken = takeAllFreeMemory();
        driver.session.openSetup({BlobRecipe{.points = 2000, .dimensions = 4096}, settings});
        QVERIFY(driver.finish());
        taken.clear();
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "memory");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "Going on with the CPU backend.");
        QVERIFY(driver.run().summary && !driver.run().data->onGpu);

        const std::vector<double> onCpu = driver.centroids();
        driver.session.runWith(settings);
        QVERIFY(driver.finish() && driver.run().data->onGpu);
        QVERIFY(driver.centroids() == onCpu);
    }

    void theWindowGoesOnAfterAKernelFailsMidRun() {
        if (ChildTest::message().isEmpty()) {
            ChildTest child("gpu_fault");
            QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0, child.readAll());
            return;
        }
        WindowDriver driver(BackendChoice::Auto);
        const RunSettings settings{.restarts = 20};
        driver.session.openSetup({BlobRecipe{.points = 100'000}, settings});
        QVERIFY(driver.finish() && driver.run().data->onGpu);
        const std::vector<double> onGpu = driver.centroids();

        driver.session.runWith(settings);
        Lane inside(driver.session.engine().worker(), Priority::Drawing, [](const std::exception_ptr&) {});
        inside.start([](Job&) { trapOnGpu(); });
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "The GPU failed: ");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "Going on with the CPU backend.");
        QVERIFY(!driver.run().data->onGpu && driver.centroids() == onGpu);

        driver.session.runWith(settings); // It fails again, as it will until the program is restarted.
        QVERIFY(driver.finish());
        QVERIFY(!driver.run().data->onGpu && driver.centroids() == onGpu);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::GpuFaultTest)
#include "gpu_fault_test.moc"
