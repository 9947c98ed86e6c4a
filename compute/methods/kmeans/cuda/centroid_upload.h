#pragma once

#include "compute/cuda/context.h"

namespace lloyd::cuda {

/// Rearranges row-major centroids as `groupedIndex` describes.
Buffer<float> groupCentroids(std::span<const float> centroids, int columns);

/// Uploads row-major centroids in that layout.
DeviceBuffer<float> uploadGrouped(Context& context, std::span<const float> centroids, int columns, Pacer& pacer);

/// Uploads row-major centroids as `LabelledPoints` takes them.
DeviceBuffer<float> uploadPadded(Context& context, std::span<const float> centroids, int columns, Pacer& pacer);

} // namespace lloyd::cuda
