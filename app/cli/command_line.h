#pragma once

#include "app/cli/command.h"

namespace lloyd::cli {

struct Invocation {
    std::unique_ptr<Command> command; ///< Null where the user only asked for `answer`.
    CommonOptions common;
    std::string answer; ///< The text that --help or --version prints.
};

/// Throws a `UsageError`.
Invocation parseCommandLine(int argc, const char* const* argv);

} // namespace lloyd::cli
