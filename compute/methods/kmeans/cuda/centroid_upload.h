#pragma once

#include "compute/cuda/context.h"

namespace lloyd::cuda {

/// Uploads row-major centroids in the layout of `groupCentroids`.
DeviceBuffer<float> uploadGrouped(Context& context, std::span<const float> centroids, int columns, Pacer& pacer);

/// Uploads row-major centroids in the layout of `padCentroids`.
DeviceBuffer<float> uploadPadded(Context& context, std::span<const float> centroids, int columns, Pacer& pacer);

} // namespace lloyd::cuda
