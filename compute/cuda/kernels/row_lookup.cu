#include "compute/cuda/kernels/row_lookup.h"

#include "compute/cuda/device/block_sums.cuh"

namespace lloyd::cuda {
namespace {

__global__ void weightAtKernel(const PointsView points, RowRange range, const float* point, std::uint64_t* weight) {
    std::uint64_t sum = 0;
    for (std::size_t row = range.begin + threadInGrid(); row < range.end; row += threadsInGrid())
        if (points.isAt(row, point)) sum += points.weight(row);
    sum = warpSum(sum);
    if (laneInWarp() == 0 && sum != 0) addToWord(weight, sum);
}

__global__ void gatherKernel(const PointsView points, const std::size_t* indices, std::size_t cells, float* rows) {
    for (std::size_t cell = threadInGrid(); cell < cells; cell += threadsInGrid())
        rows[cell] = points.at(indices[cell / points.columns], static_cast<int>(cell % points.columns));
}

} // namespace

void sumWeightAt(const Queue& queue, const PointsView& points, RowRange range, const float* point,
                 std::uint64_t* weight) {
    launch(queue, range.size(), weightAtKernel, points, range, point, weight);
}

void gatherRows(const Queue& queue, const PointsView& points, const std::size_t* indices, std::size_t count,
                float* rows) {
    if (count == 0) return;
    launch(queue, count * points.columns, gatherKernel, points, indices, count * points.columns, rows);
}

} // namespace lloyd::cuda
