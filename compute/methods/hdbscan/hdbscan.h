#pragma once

#include "compute/cluster/method.h"

#include <lloyd/hdbscan.h>

namespace lloyd {

const Method& hdbscanMethod();

/// Throws an `Error` if an option is out of range.
Settings settingsOf(const HdbscanOptions& options);

} // namespace lloyd
