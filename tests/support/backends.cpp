#include "tests/support/backends.h"

#include "compute/open_backend.h"

namespace lloyd::test {
namespace {

const std::string& whyNoGpu() {
    static const std::string reason = openBackend(BackendChoice::Auto).whyNoGpu;
    return reason;
}

} // namespace

void addBackendRows() {
    QTest::addColumn<BackendChoice>("backend");
    QTest::newRow("cpu") << BackendChoice::Cpu;
    QTest::newRow("cuda") << BackendChoice::Cuda;
}

BackendChoice currentBackend() {
    QFETCH_GLOBAL(BackendChoice, backend);
    return backend;
}

bool hasGpu() {
    return whyNoGpu().empty();
}

void requireCurrentBackend() {
    if (currentBackend() != BackendChoice::Cuda || hasGpu()) return;
    if (qEnvironmentVariableIntValue("LLOYD_REQUIRE_GPU") == 1) QFAIL(whyNoGpu().c_str());
    QSKIP(whyNoGpu().c_str());
}

} // namespace lloyd::test
