#include "tests/support/suites.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QTest>

#include <map>

namespace lloyd::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory factory) noexcept {
    return suites().emplace(QFileInfo(sourceFile).fileName().remove("_test.cpp"), factory).second;
}

int runSuites() {
    QStringList arguments = QCoreApplication::arguments();
    const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    if (!only.isEmpty() && !suites().contains(only)) {
        qCritical("There is no suite named %s.", qPrintable(only));
        return 2;
    }
    bool failed = false;
    for (const auto& [name, make] : suites())
        if (only.isEmpty() || name == only) failed |= QTest::qExec(make().get(), arguments) != 0;
    return failed ? 1 : 0;
}

} // namespace lloyd::test
