#include "compute/data/moments.h"

#include "compute/core/parallel.h"

#include <algorithm>

// Highway compiles the next function once for each instruction set. Its lanes are fixed, so all give the same bits.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/data/moments.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lloyd::HWY_NAMESPACE {
namespace {

/// Reads the zero padding too.
MomentLanes momentsOf(const float* values, const std::uint32_t* weights, std::size_t count) {
    MomentLanes lanes;
    for (std::size_t first = 0; first < count; first += MomentLanes::count) {
#pragma GCC unroll 1 // Unrolled, it would not be vectorised.
        for (std::size_t lane = 0; lane < MomentLanes::count; ++lane) {
            const std::size_t row = first + lane;
            if (weights)
                addToLane(lanes.sums[lane], lanes.high[lane], lanes.low[lane], values[row], weights[row]);
            else
                addToLane(lanes.sums[lane], lanes.high[lane], lanes.low[lane], values[row]);
        }
    }
    return MomentLanes(lanes); // Were `lanes` itself the result, the compiler could not keep it in registers.
}

} // namespace
} // namespace lloyd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd {

HWY_EXPORT(momentsOf);

std::vector<ColumnMoments> measureMoments(const PointsView& points, Pacer& pacer) {
    constexpr std::size_t blockRows = MomentLanes::blockRows;
    const std::size_t blocks = divideUp(points.stride, blockRows);
    std::vector<MomentLanes> parts(blocks * points.columns);
    parallelFor(parts.size(), 1, pacer, [&](std::size_t part, std::size_t) {
        const std::size_t first = part % blocks * blockRows;
        parts[part] = HWY_DYNAMIC_DISPATCH(momentsOf)(points.column(static_cast<int>(part / blocks)) + first,
                                                      points.weights ? points.weights + first : nullptr,
                                                      std::min(blockRows, points.stride - first));
    });
    return addUpBlocks(parts, points.columns);
}

std::vector<ColumnMoments> addUpBlocks(std::span<const MomentLanes> blocks, std::size_t columns) {
    std::vector<ColumnMoments> totals(columns);
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        ColumnMoments block;
        for (std::size_t lane = 0; lane < MomentLanes::count; ++lane) {
            block.sum += blocks[index].sums[lane];
            block.squares += {blocks[index].high[lane], blocks[index].low[lane]};
        }
        ColumnMoments& total = totals[index / (blocks.size() / columns)];
        total.sum += block.sum;
        total.squares += block.squares;
    }
    return totals;
}

void setMoments(PointsInfo& info, std::span<const ColumnMoments> columns) {
    const auto weight = static_cast<double>(info.totalWeight);
    info.sumOfSquares = {};
    info.meanVariance = 0;
    for (const ColumnMoments& column : columns) {
        const double mean = column.sum / weight;
        info.sumOfSquares += column.squares;
        info.meanVariance += std::max(0.0, column.squares.value() / weight - mean * mean);
    }
    info.meanVariance /= static_cast<double>(columns.size());
}

} // namespace lloyd
#endif
