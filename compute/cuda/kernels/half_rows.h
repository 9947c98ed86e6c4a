#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/data/points_view.h"

#include <vector_types.h>

namespace lloyd::cuda {

/// What an error bound needs to know of a rounded row. Both are Euclidean norms summed in float32, so a bound must
/// allow for them being low by 0.1% and by 2^-60.
struct alignas(8) RowMeasure {
    float length; ///< Of the row as it was.
    float error;  ///< Of the change that rounding made. It includes the clamping of values beyond half precision.
};

/// Rows in half precision, in device memory, laid out for the tensor cores (`half_products.cuh`).
///
/// The rows come in groups of 64. A group has the first 8 columns of each of its rows, as one 16-byte vector a row,
/// then the next 8, and so on. Zeros pad the columns to whole steps.
struct HalfRows {
    static constexpr int groupRows = 64, vectorColumns = 8, stepColumns = 16;
    static constexpr int stepVectors = groupRows * stepColumns / vectorColumns;
    static constexpr std::size_t alignment = 512; ///< Products read whole tiles, so rows are padded to this many.

    uint4* vectors;
    RowMeasure* measures;
    int steps;

    LLOYD_PORTABLE static int stepsFor(int columns) { return static_cast<int>(divideUp(columns, stepColumns)); }

    static std::size_t bytesPerRow(int columns) {
        return sizeof(uint4) * stepVectors / groupRows * stepsFor(columns) + sizeof(RowMeasure);
    }
    static std::size_t bytesFor(std::size_t rows, int columns) {
        return roundUp(rows, alignment) * bytesPerRow(columns);
    }

    /// Lays `rows` rows out in `memory`, which has `bytesFor` them.
    static HalfRows in(std::byte* memory, std::size_t rows, int columns) {
        auto* measures = reinterpret_cast<RowMeasure*>(memory);
        return {reinterpret_cast<uint4*>(measures + roundUp(rows, alignment)), measures, stepsFor(columns)};
    }

    LLOYD_PORTABLE int groupVectors() const { return steps * stepVectors; }
    LLOYD_PORTABLE int rowVectors() const { return steps * (stepColumns / vectorColumns); }

    /// The row's columns from `index * vectorColumns` on.
    LLOYD_PORTABLE uint4& vector(std::size_t row, int index) const {
        return vectors[row / groupRows * groupVectors() + row % groupRows + std::size_t{groupRows} * index];
    }

    /// The rows from `first` on, which is a multiple of `alignment`.
    LLOYD_PORTABLE HalfRows from(std::size_t first) const { return {&vector(first, 0), measures + first, steps}; }
};

/// Whether the device has the instructions of `half_products.cuh`, which came with compute capability 8.0.
inline bool hasHalfProducts(const DeviceInfo& device) {
    return device.codeCapability >= 80;
}

/// Rounds the points of `range` into `halves`, from its first row on, and fills its padding with rows of zeros.
void roundRows(const Queue& queue, const PointsView& points, RowRange range, const HalfRows& halves);

} // namespace lloyd::cuda
