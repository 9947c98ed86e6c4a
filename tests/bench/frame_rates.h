#pragma once

#include "tests/gui/window_driver.h"

#include <ctime>

namespace lloyd::test {

/// Throws an `Error` unless `done`.
void require(bool done);

/// The time that a CPU-time clock has counted.
double cpuMilliseconds(clockid_t clock);

/// Prints how many frames a second a 1600 x 900 view shows while it is orbited, played and dragged in. With no number
/// of `points`, it takes the one that the backend's target is for. Returns whether all met that target.
bool measureFrameRates(WindowDriver& driver, QString points);

/// The same for a drag on the chart of the method that has this name.
bool measureTuning(WindowDriver& driver, const QString& method, QString points);

} // namespace lloyd::test
