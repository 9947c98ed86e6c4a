#pragma once

#include "compute/core/buffer.h"
#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"
#include "compute/data/points_info.h"

namespace lloyd::cpu {

/// An image's distinct colours as weighted points.
struct ImageColors {
    PointsInfo info;
    Buffer<float> values;
    Buffer<std::uint32_t> counts;
    Buffer<std::uint32_t> colorOfPixel;

    PointsView view() const { return viewOf(info, values.data(), counts.data(), info.formats.data()); }
};

ImageColors findColors(Pixels pixels, ColorSpace space, Pacer& pacer);

/// Gives each pixel the label of its colour.
Labels labelPixels(std::span<const std::uint32_t> colorOfPixel, LabelsView ofColors, int k, Pacer& pacer);

} // namespace lloyd::cpu
