#pragma once

#include "compute/cluster/method.h"

#include <lloyd/agglomerative.h>

namespace lloyd {

const Method& agglomerativeClustering();

Settings agglomerativeSettings(const AgglomerativeOptions& options);

} // namespace lloyd
