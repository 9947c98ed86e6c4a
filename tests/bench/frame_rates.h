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

/// The same for dragging DBSCAN's ε, HDBSCAN's level and a hierarchy's cut. Each frame needs a new result.
bool measureTuningRates(WindowDriver& driver, QString points);

} // namespace lloyd::test
