#pragma once

#include "tests/app/cli/cli_process.h"
#include "tests/support/backends.h"

namespace lloyd::test {

/// The base of a suite that runs the real program on each backend, in a new folder for each test.
class CliSuite : public QObject {
    Q_OBJECT

protected:
    static QString backendName() { return currentBackend() == BackendChoice::Cuda ? "cuda" : "cpu"; }

    /// Runs a command line with --json.
    CliResult attempt(const QString& arguments) const {
        return CliProcess(*folder, arguments + " --json --backend " + backendName()).finish();
    }

    /// The same, for one that must succeed.
    QJsonObject run(const QString& arguments) const {
        const CliResult result = attempt(arguments);
        if (result.status != 0) QTest::qFail(qPrintable(arguments + ": " + result.errors), __FILE__, __LINE__);
        return result.json();
    }

    QByteArray contents(const QString& name) const { return contentsOf(folder->filePath(name)); }

    std::unique_ptr<ScratchFolder> folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }
};

/// To one part in a million.
inline bool isNear(const QJsonValue& value, double expected) {
    return std::abs(value.toDouble(NAN) - expected) <= 1e-6 * std::abs(expected);
}

/// The numbers of a list, or of a list of lists, in ascending order.
inline QList<double> sortedNumbers(const QJsonValue& list) {
    QList<double> values;
    for (const auto& item : list.toArray())
        for (const auto& value : item.isArray() ? item.toArray() : QJsonArray{item}) values.append(value.toDouble(NAN));
    std::ranges::sort(values);
    return values;
}

} // namespace lloyd::test
