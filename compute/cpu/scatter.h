#pragma once

#include "compute/backend/picture_rules.h"
#include "compute/core/pacer.h"

namespace lloyd::cpu {

/// A bin for each pixel, and a flag for each group of `runPixels` pixels that says whether any of them is in use.
struct Bins {
    Buffer<PixelBin> pixels;
    std::vector<std::uint8_t> used;
};

/// Implements `Points::draw`. The emptied bins are left in `spare` for the next picture, since allocating fresh memory
/// would cost more than the drawing.
Buffer<std::uint32_t> scatter(const PointsInfo& info, const PointsView& points, LabelsView labels, LabelsView before,
                              const PictureRequest& request, Bins& spare, Pacer& pacer);

} // namespace lloyd::cpu
