#pragma once

// Ctrl-C, and the signals of `kill` and of a closed terminal, become a request to cancel, so that the stack unwinds and
// unfinished files are removed.

namespace lloyd::cli {

/// Installs the handlers. Work that still runs 0.1 s after the signal, such as a read from a silent pipe, is cut off
/// unless that would leave a temporary file. A second signal, 0.5 s or more after the first, always ends the process.
void catchInterrupts();

bool interrupted();

/// Stops a signal from cancelling the command. Call it when the outputs are about to be committed.
void finishUninterrupted();

/// Ends the process by the signal that it caught, if any, so that a shell's loop stops too. Says "Cancelled." first,
/// unless it was too late for that.
void endIfInterrupted();

} // namespace lloyd::cli
