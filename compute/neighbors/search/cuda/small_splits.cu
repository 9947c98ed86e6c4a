#include "compute/neighbors/search/cuda/search_kernels.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {
namespace {

constexpr int splitThreads = 512;

/// Sorts each run of `span` keys, a power of two, with a bitonic network whose comparisons all point the same way.
__device__ void sortRuns(std::uint64_t* keys, int count, int span) {
    for (int size = 2; size <= span; size *= 2) {
        for (int stride = size / 2; stride > 0; stride /= 2) {
            // A merge first compares the two halves in mirror image.
            const int partner = 2 * stride == size ? size - 1 : stride;
            for (int pair = threadIdx.x; 2 * pair < count; pair += splitThreads) {
                const int low = 2 * pair - (pair & (stride - 1)), high = low ^ partner;
                const std::uint64_t first = keys[low], second = keys[high];
                if (second < first) {
                    keys[low] = second;
                    keys[high] = first;
                }
            }
            __syncthreads();
        }
    }
}

/// A block splits one node of `places` places, and all the nodes below it, in shared memory. A key has a coordinate in
/// its high half and the row in its low half.
__global__ void __launch_bounds__(splitThreads)
    splitKernel(const KdTree tree, const PointsView points, std::size_t firstNode, int places) {
    __shared__ std::uint64_t keys[smallNodeRows];
    __shared__ unsigned long long widest[smallNodeRows / (2 * KdTree::leafRows)]; // A spread, and below it its column.
    const std::size_t begin = (firstNode + blockIdx.x) * places;
    const auto count = static_cast<int>(lesser<std::size_t>(places, tree.size - begin));
    for (int i = threadIdx.x; i < places; i += splitThreads) keys[i] = i < count ? tree.rows[begin + i] : ~0ULL;

    for (int span = places; span > static_cast<int>(KdTree::leafRows); span /= 2) {
        const int nodes = (count + span - 1) / span;
        if (static_cast<int>(threadIdx.x) < nodes) widest[threadIdx.x] = 0;
        __syncthreads();
        for (int item = threadIdx.x; item < nodes * points.columns; item += splitThreads) {
            const int node = item / points.columns, column = item % points.columns;
            const float spread = spreadOf(points, column, keys + node * span, min(span, count - node * span));
            atomicMax(widest + node, 1ULL * floatBits(spread) << 32 | column);
        }
        __syncthreads();
        for (int i = threadIdx.x; i < count; i += splitThreads) {
            const auto row = static_cast<std::uint32_t>(keys[i]);
            const auto column = static_cast<int>(widest[i / span] & 0xffffffff);
            keys[i] = std::uint64_t{orderedBits(points.at(row, column))} << 32 | row;
        }
        __syncthreads();
        sortRuns(keys, nodes * span, span);
    }
    for (int i = threadIdx.x; i < count; i += splitThreads) tree.rows[begin + i] = static_cast<std::uint32_t>(keys[i]);
}

} // namespace

void splitSmallNodes(Context& context, const KdTree& tree, const PointsView& points, Pacer& pacer) {
    const auto places = static_cast<int>(lesser<std::size_t>(smallNodeRows, 1ULL * tree.firstLeaf * KdTree::leafRows));
    const double operationsPerRow = 5000 + 200.0 * points.columns;
    const std::size_t most = roundUp(context.itemsPerLaunch(operationsPerRow), smallNodeRows);
    context.forRanges(tree.size, most, pacer, [&](RowRange range) {
        const std::size_t first = divideUp(range.begin, places), last = divideUp(range.end, places);
        if (first < last)
            launch(context.queue(), Grid{Grid::Queued, last - first, splitThreads}, splitKernel, tree, points, first,
                   places);
    });
}

} // namespace lloyd::cuda
