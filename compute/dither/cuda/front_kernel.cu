#include "compute/cuda/device/launch.cuh"
#include "compute/dither/cuda/front_kernel.h"

namespace lloyd::cuda {
namespace {

/// A block takes a tile and a thread takes a row, two pixels behind the thread above. No block waits for another.
__global__ void frontKernel(DiffusionRule rule, Wavefront wave, std::size_t front) {
    const SkewedTile tile = wave.tile(front, blockIdx.x);
    const std::size_t y = tile.top + threadIdx.x;
    for (std::size_t step = tile.firstStep; step < tile.endStep; ++step) {
        if (y < tile.bottom && step >= 2 * y && step - 2 * y < rule.width) rule.settle(step - 2 * y, y);
        __syncthreads();
    }
}

} // namespace

void settleFront(const Queue& queue, const DiffusionRule& rule, const Wavefront& wave, std::size_t front) {
    const Grid grid{Grid::Queued, wave.tilesIn(front), static_cast<int>(wave.tileRows)};
    launch(queue, grid, frontKernel, rule, wave, front);
}

} // namespace lloyd::cuda
