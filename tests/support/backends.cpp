#include "tests/support/backends.h"

#include "compute/backend.h"

namespace lloyd::test {

void addBackendRows() {
    QTest::addColumn<BackendChoice>("backend");
    QTest::newRow("cpu") << BackendChoice::Cpu;
    QTest::newRow("cuda") << BackendChoice::Cuda;
}

BackendChoice currentBackend() {
    QFETCH_GLOBAL(BackendChoice, backend);
    return backend;
}

void requireCurrentBackend() {
    if (currentBackend() != BackendChoice::Cuda) return;
    static const std::string whyNoGpu = openBackend(BackendChoice::Auto).whyNoGpu;
    if (whyNoGpu.empty()) return;
    if (qEnvironmentVariableIntValue("LLOYD_REQUIRE_GPU") == 1) QFAIL(whyNoGpu.c_str());
    QSKIP(whyNoGpu.c_str());
}

} // namespace lloyd::test
