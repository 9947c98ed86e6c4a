#pragma once

#include "app/runs/run.h"

namespace lloyd {

/// A table's `setup`, changed to cluster this map of it, or its own columns if there is none. What was given in the
/// other space's units is dropped: centres that were placed by hand, radii and the cosine metric.
Setup withClusteredMap(Setup setup, const std::optional<MapSettings>& map);

} // namespace lloyd
