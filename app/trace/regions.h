#pragma once

#include "app/trace/label_map.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// The patches of one colour in an image. Pixels that touch only at a corner are not joined.
struct Regions {
    static constexpr std::uint32_t outside = UINT32_MAX; ///< Stands for what surrounds the image.

    std::vector<std::uint32_t> ofPixel; ///< Regions are numbered in the order of their first pixels.
    std::vector<std::uint8_t> labels;   ///< For each region, the label of its first pixel.
};

Regions findRegions(const LabelMap& map, Pacer& pacer);

} // namespace lloyd
