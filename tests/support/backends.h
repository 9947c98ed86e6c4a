#pragma once

#include <lloyd/common.h>

#include <QTest>

Q_DECLARE_METATYPE(lloyd::BackendChoice)

namespace lloyd::test {

/// Call from `initTestCase_data` to run every test of a suite once on each backend.
void addBackendRows();

/// The backend of the row that is running.
BackendChoice currentBackend();

bool hasGpu();

/// Call from `init`. Without a usable GPU, it skips the CUDA row; or fails it, if LLOYD_REQUIRE_GPU is 1.
void requireCurrentBackend();

} // namespace lloyd::test
