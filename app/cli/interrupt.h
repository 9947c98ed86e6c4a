#pragma once

// Ctrl-C, and the signals of `kill` and of a closed terminal, become a request to cancel, so that the stack unwinds and
// unfinished files are removed.

namespace lloyd::cli {

/// Work that has not stopped a tenth of a second after the signal, such as a read from a silent pipe, is cut off,
/// unless that would leave a temporary file. Another signal, half a second or more after the first, always does that.
void catchInterrupts();

bool interrupted();

/// For when the outputs begin to appear, and it is too late to cancel.
void finishUninterrupted();

/// Ends the process by the signal that it caught, if any, so that a shell's loop stops too. Says "Cancelled." first,
/// unless it was too late for that.
void endIfInterrupted();

} // namespace lloyd::cli
