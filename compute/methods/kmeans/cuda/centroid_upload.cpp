#include "compute/methods/kmeans/cuda/centroid_upload.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

namespace lloyd::cuda {
namespace {

/// The grain of the parallel loops, which mostly wait for fresh pages of memory.
constexpr std::size_t valuesPerThread = 64 << 10;

using Layout = Buffer<float> (*)(std::span<const float> centroids, int columns);

Buffer<float> padCentroids(std::span<const float> centroids, int columns) {
    const std::size_t k = centroids.size() / columns, stride = roundUp(columns, 4);
    Buffer<float> padded(k * stride);
    parallelFor(k, divideUp(valuesPerThread, stride), [&](std::size_t begin, std::size_t end) {
        for (std::size_t c = begin; c < end; ++c)
            std::fill_n(std::copy_n(&centroids[c * columns], columns, &padded[c * stride]), stride - columns, 0.0F);
    });
    return padded;
}

/// Uploads in pieces of whole centroid groups. `layout` must give each centroid `stride` values.
DeviceBuffer<float> upload(Context& context, std::span<const float> centroids, int columns, Layout layout,
                           std::size_t stride, Pacer& pacer) {
    const std::size_t groupValues = std::size_t{centroidGroup} * columns,
                      groups = divideUp(centroids.size(), groupValues);
    auto onDevice = context.allocate<float>(groups * centroidGroup * stride);
    inPieces(groups, groupValues, pacer, [&](std::size_t begin, std::size_t end) {
        const std::span some =
            centroids.first(std::min(centroids.size(), end * groupValues)).subspan(begin * groupValues);
        const Buffer<float> laidOut = layout(some, columns);
        context.uploadSmall(laidOut.data(), onDevice.data() + begin * centroidGroup * stride,
                            laidOut.size() * sizeof(float));
    });
    return onDevice;
}

} // namespace

Buffer<float> groupCentroids(std::span<const float> centroids, int columns) {
    const std::size_t k = centroids.size() / columns, count = roundUp(k, centroidGroup);
    Buffer<float> grouped(count * columns);
    const std::size_t grain = roundUp(divideUp(valuesPerThread, columns), centroidGroup);
    parallelFor(count, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cluster = begin; cluster < end; ++cluster)
            for (int j = 0; j < columns; ++j)
                grouped[groupedIndex(cluster, j, columns)] = cluster < k ? centroids[cluster * columns + j] : INFINITY;
    });
    return grouped;
}

DeviceBuffer<float> uploadGrouped(Context& context, std::span<const float> centroids, int columns, Pacer& pacer) {
    return upload(context, centroids, columns, groupCentroids, columns, pacer);
}

DeviceBuffer<float> uploadPadded(Context& context, std::span<const float> centroids, int columns, Pacer& pacer) {
    return upload(context, centroids, columns, padCentroids, roundUp(columns, 4), pacer);
}

} // namespace lloyd::cuda
