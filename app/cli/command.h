#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "app/cli/report.h"

namespace lloyd::cli {

class Command {
public:
    virtual ~Command() = default;

    virtual std::string name() const = 0;
    virtual std::string summary() const = 0; ///< One line for the help.

    /// Those beside the ones that every command has. Their setters fill this object in before `run`.
    virtual std::vector<Option> options() = 0;

    /// Whether it takes the options for how data goes to the GPU and back.
    virtual bool movesData() const { return true; }

    /// Prints nothing on standard output. It calls `Context::openTrace` as soon as it knows its inputs.
    virtual Report run(Context& context) = 0;
};

std::unique_ptr<Command> makeDevicesCommand();
std::unique_ptr<Command> makeBlobsCommand();
std::unique_ptr<Command> makeClusterCommand();
std::unique_ptr<Command> makeQuantizeCommand();
std::unique_ptr<Command> makePredictCommand();
std::unique_ptr<Command> makeSweepCommand();
std::unique_ptr<Command> makeDistancesCommand();
std::unique_ptr<Command> makeStreamsCommand();
std::unique_ptr<Command> makeReplayCommand();
std::unique_ptr<Command> makeBenchCommand();

} // namespace lloyd::cli
