#include "compute/cuda/context.h"
#include "compute/cuda/device/grid.h"
#include "compute/cuda/device/lowered_limits.h"
#include "compute/cuda/launch_sizer.h"
#include "tests/gui/cuda/trap.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QScopeGuard>

namespace lloyd::test {

/// How the CUDA backend keeps within a desktop card's means.
class GpuLimitsTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t megabyte = 1 << 20;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<BackendChoice>("backend");
        QTest::newRow("cuda") << BackendChoice::Cuda;
    }

    void launchesShrinkToASliceAndGrowBack() {
        cuda::LaunchSizer sizer(1600, 6400);
        sizer.record(1600, 80);
        QCOMPARE(sizer.items(), 200U);
        sizer.record(200, 10);
        QCOMPARE(sizer.items(), 200U);
        sizer.record(200, 1000); // As when another program holds the card.
        QCOMPARE(sizer.items(), 100U);
        sizer.record(7, 0.1); // The short last launch of a series proves nothing.
        QCOMPARE(sizer.items(), 100U);
        for (int i = 0; i < 10; ++i) sizer.record(sizer.items(), 1);
        QCOMPARE(sizer.items(), 6400U);
    }

    void anUnknownCapabilityIsRefused() {
        cuda::DeviceInfo device;
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { cuda::lowerLimits(device, "75"); }), "must be 7.5, 8.6");
    }

    void exceedingLoweredLimitsFails() {
        if (!hasGpu()) return requireCurrentBackend();
        const auto restore =
            qScopeGuard([before = qgetenv("LLOYD_GPU_LIMITS")] { qputenv("LLOYD_GPU_LIMITS", before); });
        qputenv("LLOYD_GPU_LIMITS", "7.5");
        cuda::Context context({});
        const auto multiprocessors = static_cast<std::size_t>(context.device().multiprocessors);
        const auto run = [&](const cuda::Grid& grid) {
            cuda::launchKernel(context.queue(), grid, idleKernel(), nullptr);
            context.synchronize();
        };
        QVERIFY_THROWS_NO_EXCEPTION(run({cuda::Grid::Queued, 1000, 128, 64 << 10}));
        QVERIFY_THROWS_EXCEPTION(DeviceError, run({cuda::Grid::Queued, 1, 128, (64 << 10) + 1}));
        QVERIFY_THROWS_NO_EXCEPTION(run({cuda::Grid::Striding, 4 * multiprocessors, 128, 16 << 10}));
        QVERIFY_THROWS_EXCEPTION(DeviceError, run({cuda::Grid::Striding, 4 * multiprocessors, 128, 40 << 10}));
        QVERIFY_THROWS_NO_EXCEPTION(run({cuda::Grid::Cooperative, multiprocessors, 1024}));
        QVERIFY_THROWS_EXCEPTION(DeviceError, run({cuda::Grid::Cooperative, multiprocessors + 1, 1024}));
        QVERIFY_THROWS_EXCEPTION(DeviceError, context.allocate<std::byte>(3600 * megabyte));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::GpuLimitsTest)
#include "gpu_limits_test.moc"
