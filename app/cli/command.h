#pragma once

#include "app/cli/option.h"
#include "app/cli/report.h"
#include "app/cli/session.h"

namespace lloyd::cli {

class Command {
public:
    virtual ~Command() = default;

    virtual std::string name() const = 0;
    virtual std::string summary() const = 0; ///< One line for the help.

    /// Those beside the ones that every command has. Their setters fill this object in before `run`.
    virtual std::vector<Option> options() = 0;

    /// Prints nothing on standard output.
    virtual Report run(Session& session) = 0;
};

std::unique_ptr<Command> makeDevicesCommand();
std::unique_ptr<Command> makeBlobsCommand();
std::unique_ptr<Command> makeClusterCommand();
std::unique_ptr<Command> makeQuantizeCommand();
std::unique_ptr<Command> makePredictCommand();
std::unique_ptr<Command> makeSweepCommand();
std::unique_ptr<Command> makeReplayCommand();
std::unique_ptr<Command> makeBenchCommand();

} // namespace lloyd::cli
