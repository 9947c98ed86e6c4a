#pragma once

#include "compute/backend/picture_rules.h"
#include "compute/cuda/device/queue.h"

namespace lloyd::cuda {

/// Adds every `step`-th point to its pixel's bin. `range` indexes the drawn points; `fullest` gets the greatest count.
void binPoints(const Queue& queue, const Painter& painter, std::size_t step, RowRange range, PixelBin* bins,
               std::uint32_t* fullest);

void shadeBins(const Queue& queue, const PixelBin* bins, std::size_t count, const std::uint32_t* fullest,
               std::uint32_t* picture);

} // namespace lloyd::cuda
