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

/// For `CliProcess`: one of the limits of `ulimit`.
inline std::function<void()> limiting(decltype(RLIMIT_AS) resource, rlim_t most) {
    return [resource, limit = rlimit{most, most}] { setrlimit(resource, &limit); };
}

/// AddressSanitizer reserves terabytes of address space.
#ifdef __SANITIZE_ADDRESS__
constexpr bool buildFitsMemoryLimit = false;
#else
constexpr bool buildFitsMemoryLimit = true;
#endif

/// The real lloydscope-cli, started in `folder` with a command line as one would type it.
class CliProcess : public QProcess {
public:
    /// `prepare` is called in the new process, before the program starts.
    CliProcess(const ScratchFolder& folder, const QString& arguments, const QStringList& extraEnvironment = {},
               const std::function<void()>& prepare = {}) {
        setEnvironment(systemEnvironment() + extraEnvironment);
        setChildProcessModifier([prepare] {
            std::signal(SIGINT, SIG_DFL); // A test runner in the background ignores Ctrl-C, and would pass that on.
            if (prepare) prepare();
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
