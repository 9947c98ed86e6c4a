#include "compute/data/moments.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <array>

// Highway compiles the next function once for each instruction set. Its lanes are fixed, so all give the same bits.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/data/moments.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lloyd::HWY_NAMESPACE {
namespace {

/// Reads the zero padding too. Rows are spread over several accumulators, so no addition waits for the one before.
ColumnMoments momentsOf(const float* values, const std::uint32_t* weights, std::size_t count) {
    constexpr std::size_t lanes = 8;
    std::array<double, lanes> sums{}, high{}, low{};
    const auto add = [&](std::size_t lane, double value, DoubleDouble square) HWY_ATTR {
        const DoubleDouble total = DoubleDouble::sum(high[lane], square.high);
        sums[lane] += value;
        high[lane] = total.high;
        low[lane] += total.low + square.low;
    };
    for (std::size_t first = 0; first < count; first += lanes) {
#pragma GCC unroll 1 // Unrolled, it would not be vectorised.
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const double value = values[first + lane]; // Its square is exact in a double.
            if (weights)
                add(lane, value * weights[first + lane], DoubleDouble::product(value * value, weights[first + lane]));
            else
                add(lane, value, {value * value, 0});
        }
    }
    ColumnMoments moments;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        moments.sum += sums[lane];
        moments.squares += {high[lane], low[lane]};
    }
    return moments;
}

} // namespace
} // namespace lloyd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd {

HWY_EXPORT(momentsOf);

std::vector<ColumnMoments> measureMoments(const PointsView& points, Pacer& pacer) {
    constexpr std::size_t blockRows = 512 * rowAlignment;
    const std::size_t blocks = divideUp(points.stride, blockRows);
    std::vector<ColumnMoments> parts(blocks * points.columns);
    parallelFor(parts.size(), 1, pacer, [&](std::size_t part, std::size_t) {
        const std::size_t first = part % blocks * blockRows;
        parts[part] = HWY_DYNAMIC_DISPATCH(momentsOf)(points.column(static_cast<int>(part / blocks)) + first,
                                                      points.weights ? points.weights + first : nullptr,
                                                      std::min(blockRows, points.stride - first));
    });
    std::vector<ColumnMoments> columns(points.columns);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        columns[part / blocks].sum += parts[part].sum;
        columns[part / blocks].squares += parts[part].squares;
    }
    return columns;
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
