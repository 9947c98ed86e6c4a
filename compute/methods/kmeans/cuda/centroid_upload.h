#pragma once

#include "compute/cuda/context.h"

namespace lloyd::cuda {

/// Row-major centroids on the device, laid out by `groupCentroids`.
DeviceBuffer<float> uploadGrouped(Context& context, std::span<const float> centroids, int columns, Pacer& pacer);

/// The same, laid out by `padCentroids`.
DeviceBuffer<float> uploadPadded(Context& context, std::span<const float> centroids, int columns, Pacer& pacer);

} // namespace lloyd::cuda
