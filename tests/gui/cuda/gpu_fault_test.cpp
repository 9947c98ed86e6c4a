#include "compute/data/blobs.h"
#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/quantize.h"
#include "compute/open_backend.h"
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

std::size_t freeMemory() {
    std::size_t free = 0, total = 0;
    cudaMemGetInfo(&free, &total);
    return free;
}

/// Uses up what the backend's pool holds too, with labels, until the points have to make way.
void crowdOut(const Points& points) {
    std::vector<std::unique_ptr<Assignment>> labels;
    while (!points.streamed() && labels.size() < 200) labels.push_back(makeAssignment(points, 2));
}

/// All that can be seen of a run.
auto outcomeOf(const Points& points, const Options& options, Pacer& pacer) {
    const Clustering result = cluster(points, Plan{options}, pacer);
    return std::tuple(result.centroids->centers, result.inertia, widened(result.assignment->rowLabels(pacer)));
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

    void theDesktopKeepsItsShare() {
        const auto gpu = openBackend(BackendChoice::Cuda).backend;
        Pacer pacer;
        const auto dataset = std::make_shared<const Dataset>(blobRows({.points = 20'000'000, .dimensions = 3}), pacer);
        void* memory = nullptr;
        QCOMPARE(cudaMalloc(&memory, freeMemory() - (600 << 20)), cudaSuccess);
        const std::shared_ptr<void> taken(memory, cudaFree);
        const auto points = gpu->load(dataset, pacer); // It and a run would take 400 MB.
        QVERIFY(points->streamed());
        cluster(*points, {{.k = 3, .maxIterations = 1}}, pacer);
        QCOMPARE_GT(freeMemory(), std::size_t{280} << 20);
    }

    void loadedPointsAreStreamedWhenMemoryRunsOut_data() {
        QTest::addColumn<int>("dimensions");
        QTest::addColumn<int>("k");
        QTest::addColumn<int>("poll");
        for (const auto& [dimensions, k] :
             {std::pair(3, 4), {6, 4}, {6, 12'000}}) // The last takes several launches a pass.
            for (const int poll : {0, 2, 3, 4, 5, 7})
                QTest::addRow("%d columns, k=%d, poll %d", dimensions, k, poll) << dimensions << k << poll;
    }
    /// At one of a run's polls, another program fills the card and the window draws.
    void loadedPointsAreStreamedWhenMemoryRunsOut() {
        QFETCH(int, dimensions);
        QFETCH(int, k);
        QFETCH(int, poll);
        Pacer pacer;
        const auto dataset = std::make_shared<const Dataset>(
            blobRows({.points = 4'000'000, .dimensions = static_cast<std::size_t>(dimensions)}), pacer);
        const Options options{
            .k = k, .seeding = k > 100 ? Seeding::Random : Seeding::KMeansPlusPlus, .restarts = 2, .maxIterations = 2};
        PictureRequest request{
            40, 30, {std::vector<double>(dimensions, 0.1), 20}, {std::vector<double>(dimensions), 15}};
        request.palette = {0xff336699};
        const auto gpu = openBackend(BackendChoice::Cuda).backend, other = openBackend(BackendChoice::Cuda).backend;
        const auto points = gpu->load(dataset, pacer);
        const auto expected = outcomeOf(*other->load(dataset, pacer), options, pacer);
        const Buffer<std::uint32_t> picture = other->load(dataset, pacer)->draw(request, pacer);
        QVERIFY(!points->streamed());

        Taken taken;
        Buffer<std::uint32_t> drawn;
        Pacer drawing([&](const Progress&) {
            if (poll-- != 0) return true;
            taken = takeAllFreeMemory();
            crowdOut(*points);
            drawn = points->draw(request, pacer);
            return true;
        });
        QVERIFY(outcomeOf(*points, options, drawing) == expected);
        QVERIFY(std::ranges::equal(drawn, picture));
        QVERIFY(points->streamed());
    }

    void anImageIsStreamedWhenMemoryRunsOut() {
        std::vector<Argb> pixels(12'000'000);
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = 0xff000000 | static_cast<Argb>(i * 7 % 3'000'017);
        Pacer pacer;
        const auto gpu = openBackend(BackendChoice::Cuda).backend;
        const auto colors = gpu->loadImage(pixels, pacer);
        const auto quantized = [&] {
            const Quantization result = quantize(*colors, {.k = 5, .maxIterations = 3}, pacer);
            return std::pair(result.palette, widened(result.assignment->pixelLabels(pacer)));
        };
        const auto expected = quantized();
        const Taken taken = takeAllFreeMemory();
        crowdOut(*colors);
        QVERIFY(colors->streamed());
        QVERIFY(quantized() == expected);
    }

    void theWindowStaysOnTheGpuWhileStreamingHelps() {
        WindowDriver driver(BackendChoice::Auto);
        const RunSettings settings = settingsFor({.k = 40, .seeding = Seeding::Random, .maxIterations = 1});
        driver.document.openSetup({BlobRecipe{.points = 300'000, .dimensions = 400}, settings});
        QVERIFY(driver.finish() && driver.run().subject->onGpu);
        const Taken taken = takeAllFreeMemory();
        // These centroids and their sums need more than the pool has kept, but less than the points take.
        driver.document.runWith(settingsFor({.k = 12'000, .seeding = Seeding::Random, .maxIterations = 1}));
        QVERIFY(driver.finish() && driver.run().summary && driver.run().subject->onGpu);
        QVERIFY(driver.run().subject->points().streamed());
    }

    void theWindowGoesOnWhenMemoryRunsOut() {
        WindowDriver driver(BackendChoice::Auto);
        QVERIFY(driver.finish() && driver.run().subject->onGpu);
        // Points that do not fit are streamed, but these centroids and their sums must be on the device.
        const RunSettings settings = settingsFor({.k = 1500, .seeding = Seeding::Random, .maxIterations = 1});
        Taken taken = takeAllFreeMemory();
        driver.document.openSetup({BlobRecipe{.points = 2000, .dimensions = 4096}, settings});
        QVERIFY(driver.finish());
        taken.clear();
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "memory");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "Going on with the CPU backend.");
        QVERIFY(driver.run().summary && !driver.run().subject->onGpu);

        const std::vector<double> onCpu = driver.centroids();
        driver.document.runWith(settings);
        QVERIFY(driver.finish() && driver.run().subject->onGpu);
        QVERIFY(driver.centroids() == onCpu);
    }

    void theWindowGoesOnAfterAKernelFailsMidRun() {
        if (ChildTest::message().isEmpty()) {
            ChildTest child("gpu_fault");
            QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0, child.readAll());
            return;
        }
        WindowDriver driver(BackendChoice::Auto);
        const RunSettings settings = settingsFor({.k = 6, .restarts = 20});
        driver.document.openSetup({BlobRecipe{.points = 100'000}, settings});
        QVERIFY(driver.finish() && driver.run().subject->onGpu);
        const std::vector<double> onGpu = driver.centroids();

        driver.document.runWith(settings);
        Lane inside(driver.document.engine().worker(), Priority::Drawing, [](const std::exception_ptr&) {});
        inside.start([](Job&) { trapOnGpu(); });
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "The GPU failed: ");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "Going on with the CPU backend.");
        QVERIFY(!driver.run().subject->onGpu && driver.centroids() == onGpu);

        driver.document.runWith(settings); // It fails again, as it will until the program is restarted.
        QVERIFY(driver.finish());
        QVERIFY(!driver.run().subject->onGpu && driver.centroids() == onGpu);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::GpuFaultTest)
#include "gpu_fault_test.moc"
