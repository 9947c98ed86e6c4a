#include "compute/cuda/kernels/half_rows.h"

#include "compute/cuda/device/launch.cuh"
#include "compute/cuda/kernels/half_rounding.cuh"

namespace lloyd::cuda {
namespace {

/// One thread for each row.
__global__ void __launch_bounds__(blockThreads) roundKernel(const PointsView points, RowRange range, HalfRows halves) {
    const std::size_t row = threadInGrid();
    const int columns = range.begin + row < range.end ? points.columns : 0;
    const float* next = points.values + range.begin + row;
    HalfRounding rounding;
    for (int step = 0; step < halves.steps; ++step) {
        float values[2][HalfRows::vectorColumns];
#pragma unroll
        for (int j = 0; j < HalfRows::stepColumns; ++j, next += points.stride)
            values[j / HalfRows::vectorColumns][j % HalfRows::vectorColumns] =
                step * HalfRows::stepColumns + j < columns ? __ldg(next) : 0;
        halves.vector(row, 2 * step) = rounding.round(values[0]);
        halves.vector(row, 2 * step + 1) = rounding.round(values[1]);
    }
    halves.measures[row] = rounding.measure();
}

} // namespace

void roundRows(const Queue& queue, const PointsView& points, RowRange range, const HalfRows& halves) {
    const std::size_t blocks = roundUp(range.size(), HalfRows::alignment) / blockThreads;
    launch(queue, Grid{Grid::Queued, blocks, blockThreads}, roundKernel, points, range, halves);
}

} // namespace lloyd::cuda
