#pragma once

#include "compute/backend/picture_rules.h"
#include "compute/core/pacer.h"

namespace lloyd::cpu {

/// A bin for each pixel, and for each run of pixels whether any of its bins is in use.
struct Bins {
    Buffer<PixelBin> pixels;
    std::vector<std::uint8_t> used;
};

/// `Points::draw`. It leaves empty bins in `spare` for the next picture, since fresh memory would cost more than all
/// the drawing.
Buffer<std::uint32_t> scatter(const PointsInfo& info, const PointsView& points, LabelsView labels, LabelsView before,
                              const PictureRequest& request, Bins& spare, Pacer& pacer);

} // namespace lloyd::cpu
