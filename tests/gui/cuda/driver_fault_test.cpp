// The linker sends the engine's first calls of the CUDA runtime here, so that a test can answer them as some other
// computer would. Otherwise they go on to the runtime.

#include "compute/open_backend.h"
#include "tests/gui/window_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <cuda_runtime_api.h>

namespace lloyd::test {
namespace {

struct Computer {
    int driver = CUDART_VERSION;
    cudaError_t counting = cudaSuccess;
    int capability = 90;
    cudaError_t selecting = cudaSuccess;
    cudaError_t loadingKernel = cudaErrorUnknown;
};

std::optional<Computer> pretended;

} // namespace

// In two steps, since some of the runtime's names are macros.
#define LLOYD_JOIN(prefix, name) prefix##name
#define LLOYD_REAL(name) LLOYD_JOIN(__real_, name)
#define LLOYD_WRAP(name) LLOYD_JOIN(__wrap_, name)

// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage, readability-identifier-naming)
extern "C" {
decltype(cudaDriverGetVersion) LLOYD_REAL(cudaDriverGetVersion);
decltype(cudaGetDeviceCount) LLOYD_REAL(cudaGetDeviceCount);
decltype(cudaGetDeviceProperties) LLOYD_REAL(cudaGetDeviceProperties);
decltype(cudaSetDevice) LLOYD_REAL(cudaSetDevice);
cudaError_t LLOYD_REAL(cudaFuncGetAttributes)(cudaFuncAttributes* attributes, const void* kernel);

cudaError_t LLOYD_WRAP(cudaDriverGetVersion)(int* version) {
    if (!pretended) return LLOYD_REAL(cudaDriverGetVersion)(version);
    *version = pretended->driver;
    return cudaSuccess;
}

cudaError_t LLOYD_WRAP(cudaGetDeviceCount)(int* count) {
    if (!pretended) return LLOYD_REAL(cudaGetDeviceCount)(count);
    *count = pretended->counting == cudaSuccess ? 1 : 0;
    return pretended->counting;
}

cudaError_t LLOYD_WRAP(cudaGetDeviceProperties)(cudaDeviceProp* card, int index) {
    if (!pretended) return LLOYD_REAL(cudaGetDeviceProperties)(card, index);
    qstrcpy(card->name, "Some Card");
    card->major = pretended->capability / 10;
    card->minor = pretended->capability % 10;
    return cudaSuccess;
}

cudaError_t LLOYD_WRAP(cudaSetDevice)(int index) {
    return pretended ? pretended->selecting : LLOYD_REAL(cudaSetDevice)(index);
}

cudaError_t LLOYD_WRAP(cudaFuncGetAttributes)(cudaFuncAttributes* attributes, const void* kernel) {
    return pretended ? pretended->loadingKernel : LLOYD_REAL(cudaFuncGetAttributes)(attributes, kernel);
}
}
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage, readability-identifier-naming)

class DriverFaultTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void cleanup() { pretended.reset(); }

    void theWindowRunsOnTheCpuAndSaysWhy_data() {
        QTest::addColumn<Computer>("computer");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no driver") << Computer{0, cudaErrorInsufficientDriver} << "No NVIDIA driver is installed.";
        QTest::newRow("old driver") << Computer{11'040, cudaErrorInsufficientDriver}
                                    << "supports CUDA 11.4, but this build needs";
        QTest::newRow("driver updated") << Computer{.counting = cudaErrorSystemDriverMismatch}
                                        << "restart the computer";
        QTest::newRow("no card") << Computer{.counting = cudaErrorNoDevice} << "finds no GPU";
        QTest::newRow("old card") << Computer{.capability = 70}
                                  << "The Some Card is too old: it has compute capability 7.0, and 7.5 is needed.";
        QTest::newRow("full card") << Computer{.capability = 75, .selecting = cudaErrorMemoryAllocation}
                                   << "not enough free memory";
        QTest::newRow("busy card") << Computer{.selecting = cudaErrorDevicesUnavailable}
                                   << "(cudaErrorDevicesUnavailable at device.cpp:";
        QTest::newRow("PTX newer than the driver")
            << Computer{.driver = 12'000, .capability = 130, .loadingKernel = cudaErrorUnsupportedPtxVersion}
            << "no machine code for the Some Card (compute capability 13.0), and the NVIDIA driver, which supports "
               "CUDA 12.0,";
        QTest::newRow("built for other cards")
            << Computer{.capability = 86, .loadingKernel = cudaErrorNoKernelImageForDevice}
            << "Build it with 86 in CMAKE_CUDA_ARCHITECTURES";
    }
    void theWindowRunsOnTheCpuAndSaysWhy() {
        QFETCH(Computer, computer);
        QFETCH(QString, cause);
        pretended = computer;
        WindowDriver driver(BackendChoice::Auto);
        QVERIFY(driver.finish());
        QVERIFY(driver.run().summary && !driver.run().subject->onGpu);
        LLOYD_VERIFY_CONTAINS(driver.text("device details"), cause);
        LLOYD_VERIFY_CONTAINS(errorFrom([] { openBackend(BackendChoice::Cuda); }), cause);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::DriverFaultTest)
#include "driver_fault_test.moc"
