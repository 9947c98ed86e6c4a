#pragma once

#include "compute/cluster/method.h"

#include <lloyd/gmm.h>

namespace lloyd {

const Method& gaussianMixture();

// These convert between the settings of `gaussianMixture` and its options. Settings hold no given start.

MixtureOptions mixtureOptionsOf(const Settings& settings);
Settings mixtureSettingsOf(const MixtureOptions& options);

} // namespace lloyd
