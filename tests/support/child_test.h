#pragma once

#include <QCoreApplication>
#include <QProcess>
#include <QTest>

namespace lloyd::test {

/// Runs the current test and row again in a process of its own, for a fault that a process does not get over.
class ChildTest : public QProcess {
public:
    /// Returns when it has ended. `message` must not be empty.
    explicit ChildTest(const QString& suite, const QString& message = "child") {
        const QString row = QTest::currentDataTag();
        setEnvironment(systemEnvironment() << "LLOYD_CHILD_TEST=" + message);
        setProcessChannelMode(MergedChannels);
        start(QCoreApplication::applicationFilePath(),
              {suite, QTest::currentTestFunction() + (row.isEmpty() ? "" : ':' + row)});
        waitForFinished(600'000);
    }

    /// In the child, what it was given. Otherwise empty.
    static QString message() { return qEnvironmentVariable("LLOYD_CHILD_TEST"); }
};

} // namespace lloyd::test
