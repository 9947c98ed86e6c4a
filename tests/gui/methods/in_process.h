#pragma once

#include "app/cli/command_line.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/backends.h"

namespace lloyd::test {

/// Runs a command in this process, on the current backend. A word with a dot in it names a file in the folder.
inline cli::Report runInProcess(const QString& line, const ScratchFolder& folder) {
    QByteArrayList words{"lloydscope-cli"};
    for (const QString& word : line.split(' ')) words << (word.contains('.') ? folder.filePath(word) : word).toUtf8();
    std::vector<const char*> arguments;
    for (const QByteArray& word : words) arguments.push_back(word.constData());
    cli::Invocation invocation = cli::parseCommandLine(static_cast<int>(arguments.size()), arguments.data());
    if (!invocation.command) return {{}, invocation.answer};
    invocation.common.backend = currentBackend();
    cli::Context context(invocation.common);
    return invocation.command->run(context);
}

} // namespace lloyd::test
