#include "compute/cuda/kernels/scatter.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {
namespace {

__global__ void binKernel(const Painter painter, std::size_t step, RowRange range, PixelBin* bins,
                          std::uint32_t* fullest) {
    std::uint32_t most = 0;
    for (std::size_t i = range.begin + threadInGrid(); i < range.end; i += threadsInGrid()) {
        const Dot dot = painter.dotOf(i * step);
        if (dot.pixel == offPicture) continue;
        const PixelBin added = PixelBin::of(dot);
        const auto before = static_cast<std::uint32_t>(addToWord(&bins[dot.pixel].redAndCount, added.redAndCount));
        if (before < PixelBin::capacity) {
            addToWord(&bins[dot.pixel].greenAndBlue, added.greenAndBlue);
            most = max(most, before + added.count());
        } else {
            addToWord(&bins[dot.pixel].redAndCount, 0 - added.redAndCount);
        }
    }
    most = warpMax(most);
    if (laneInWarp() == 0) atomicMax(fullest, most);
}

__global__ void shadeKernel(const PixelBin* bins, std::size_t count, const std::uint32_t* fullest,
                            std::uint32_t* picture) {
    for (std::size_t i = threadInGrid(); i < count; i += threadsInGrid()) picture[i] = bins[i].shade(*fullest);
}

} // namespace

void binPoints(const Queue& queue, const Painter& painter, std::size_t step, RowRange range, PixelBin* bins,
               std::uint32_t* fullest) {
    launch(queue, range.size(), binKernel, painter, step, range, bins, fullest);
}

void shadeBins(const Queue& queue, const PixelBin* bins, std::size_t count, const std::uint32_t* fullest,
               std::uint32_t* picture) {
    launch(queue, count, shadeKernel, bins, count, fullest, picture);
}

} // namespace lloyd::cuda
