#pragma once

#include "tests/app/scratch_folder.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <csignal>
#include <sys/resource.h>

namespace lloyd::test {

struct CliResult {
    int status = 0; ///< -1 where a signal ended it.
    QString output, errors;

    /// Empty unless the output is one JSON object and nothing else.
    QJsonObject json() const { return QJsonDocument::fromJson(output.toUtf8()).object(); }
};

/// The real lloydscope-cli, started in `folder` with a command line as one would type it.
class CliProcess : public QProcess {
public:
    CliProcess(const ScratchFolder& folder, const QString& arguments, const QStringList& extraEnvironment = {}, rlim_t addressSpace = RLIM_INFINITY) {
        setEnvironment(systemEnvironment() + extraEnvironment);
        setChildProcessModifier([limit = rlimit{addressSpace, addressSpace}] {
            std::signal(SIGINT, SIG_DFL); // A test runner in the background ignores Ctrl-C, and would pass that on.
            if (limit.rlim_cur != RLIM_INFINITY) setrlimit(RLIMIT_AS, &limit);
        });
        setWorkingDirectory(folder.path());
        start(QCoreApplication::applicationDirPath() + "/lloydscope-cli", splitCommand(arguments));
    }

    CliResult finish() {
        const bool exited = waitForFinished(600'000) && exitStatus() == NormalExit;
        return {exited ? exitCode() : -1, QString::fromUtf8(readAllStandardOutput()),
                QString::fromUtf8(readAllStandardError())};
    }
};

} // namespace lloyd::test
