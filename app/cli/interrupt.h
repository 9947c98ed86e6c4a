#pragma once

// Ctrl-C, and the signals of `kill` and of a closed terminal, become a request to cancel, so that the stack unwinds and
// unfinished files are removed.

namespace lloyd::cli {

/// Another signal, half a second or more after the first, ends the process at once, for work that cannot poll.
void catchInterrupts();

bool interrupted();

/// Ends the process by the signal that it caught, if any, so that a shell's loop stops too.
void endIfInterrupted();

} // namespace lloyd::cli
