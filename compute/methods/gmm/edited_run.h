#pragma once

#include "compute/cluster/method.h"

#include <lloyd/gmm.h>

namespace lloyd::gmm {

/// Makes a run in segments: one from the start, and one from each edit. A segment ends where the next edit begins.
Outcome runWithEdits(const Points& points, MixtureOptions options, const RunRequest& request, Pacer& pacer);

} // namespace lloyd::gmm
