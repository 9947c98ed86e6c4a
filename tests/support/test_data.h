#pragma once

#include <QTest>

namespace lloyd::test {

/// The path of a file in the folder of public test data that LLOYD_TEST_DATA names.
QString testData(const QString& relativePath);

} // namespace lloyd::test

/// Skips the test where there is no such folder.
#define LLOYD_REQUIRE_TEST_DATA()                                                                                      \
    if (qEnvironmentVariableIsEmpty("LLOYD_TEST_DATA")) QSKIP("LLOYD_TEST_DATA is not set.")
