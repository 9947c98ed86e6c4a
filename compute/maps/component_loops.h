#pragma once

#include "compute/core/pacer.h"
#include "compute/maps/rules/component_passes.h"

#include <memory>

namespace lloyd::cpu {

/// What `points` refers to, and `pacer`, must outlive the result.
std::unique_ptr<components::ComponentPasses> makeComponentPasses(const PointsView& points, Pacer& pacer);

} // namespace lloyd::cpu
