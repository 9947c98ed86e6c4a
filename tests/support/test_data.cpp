#include "tests/support/test_data.h"

#include <QDir>

namespace lloyd::test {

QString testData(const QString& relativePath) {
    return QDir(qEnvironmentVariable("LLOYD_TEST_DATA")).filePath(relativePath);
}

} // namespace lloyd::test
