#include "compute/methods/kmeans/cuda/centroid_upload.h"

#include "compute/core/pieces.h"
#include "compute/methods/kmeans/cuda/kernels/row_queries.h"
#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

namespace lloyd::cuda {
namespace {

using Layout = std::vector<float> (*)(std::span<const float> centroids, int columns);

/// Uploads in pieces of whole centroid groups. `layout` must give each centroid `stride` values.
DeviceBuffer<float> upload(Context& context, std::span<const float> centroids, int columns, Layout layout,
                           std::size_t stride, Pacer& pacer) {
    const std::size_t groupValues = std::size_t{centroidGroup} * columns,
                      groups = divideUp(centroids.size(), groupValues);
    auto onDevice = context.allocate<float>(groups * centroidGroup * stride);
    inPieces(groups, groupValues, pacer, [&](std::size_t begin, std::size_t end) {
        const std::span some =
            centroids.first(std::min(centroids.size(), end * groupValues)).subspan(begin * groupValues);
        const std::vector<float> laidOut = layout(some, columns);
        context.uploadSmall(laidOut.data(), onDevice.data() + begin * centroidGroup * stride,
                            std::span(laidOut).size_bytes());
    });
    return onDevice;
}

} // namespace

DeviceBuffer<float> uploadGrouped(Context& context, std::span<const float> centroids, int columns, Pacer& pacer) {
    return upload(context, centroids, columns, groupCentroids, columns, pacer);
}

DeviceBuffer<float> uploadPadded(Context& context, std::span<const float> centroids, int columns, Pacer& pacer) {
    return upload(context, centroids, columns, padCentroids, roundUp(columns, 4), pacer);
}

} // namespace lloyd::cuda
