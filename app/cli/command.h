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

    /// The command's own options, without the common ones. Their setters fill in this object before `run`.
    virtual std::vector<Option> options() = 0;

    /// Whether the command takes the options that control transfers to and from the GPU.
    virtual bool movesData() const { return true; }

    /// Runs the command without printing to standard output. It calls `Context::openTrace` once it knows its inputs.
    virtual Report run(Context& context) = 0;
};

std::unique_ptr<Command> makeDevicesCommand();
std::unique_ptr<Command> makeBlobsCommand();
std::unique_ptr<Command> makeClusterCommand();
std::unique_ptr<Command> makeQuantizeCommand();
std::unique_ptr<Command> makePredictCommand();
std::unique_ptr<Command> makeMapCommand();
std::unique_ptr<Command> makeSweepCommand();
std::unique_ptr<Command> makeDistancesCommand();
std::unique_ptr<Command> makeStreamsCommand();
std::unique_ptr<Command> makeReplayCommand();
std::unique_ptr<Command> makeBenchCommand();

} // namespace lloyd::cli
