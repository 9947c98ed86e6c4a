#pragma once

#include "tests/gui/window_driver.h"

namespace lloyd::test {

/// Prints the time from the start of the process to the first painted frame of a run, and the CPU time that the
/// window uses once that has played. `driver` must be new. Returns whether both met their targets.
bool measureStartAndRest(WindowDriver& driver);

} // namespace lloyd::test
