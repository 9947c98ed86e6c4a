#pragma once

#include "compute/core/pacer.h"
#include "compute/picture_rules.h"

namespace lloyd::cpu {

/// `Points::draw`.
Buffer<std::uint32_t> scatter(const PointsInfo& info, const PointsView& points, LabelsView labels, LabelsView before,
                              const PictureRequest& request, Pacer& pacer);

} // namespace lloyd::cpu
