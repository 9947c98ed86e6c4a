#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/data/device_matrix.h"
#include "compute/data/moment_lanes.h"
#include "compute/data/row_length.h"

// The kernels of the intake. A mask has a bit for each row, 32 to a word, and must be clear beforehand.

namespace lloyd::cuda {

/// The rows of a matrix that are in use, as doubles.
struct MatrixRows {
    DeviceMatrix matrix;
    const std::uint32_t* kept = nullptr; ///< Where rows are left out, the matrix's row for each that is not.
    const RowLength* lengths = nullptr;  ///< Where rows are brought to length 1, the length of each of the matrix's.
};

/// Kernels find least and greatest doubles by atomic operations on these integers, which have the same order. The
/// function is its own inverse.
LLOYD_PORTABLE constexpr long long orderedBits(long long bits) {
    return bits < 0 ? bits ^ INT64_MAX : bits;
}

struct NarrowingWork {
    const double* shifts;
    double scale;
    float* out;
    std::size_t stride;
    long long *low, *high; ///< Each column's range so far, as `orderedBits`.
    unsigned long long* firstBadCell;
};

/// The twin of `narrowCells`.
void narrowRows(const Queue& queue, const MatrixRows& rows, RowRange range, const NarrowingWork& work);

/// Measures rows, and marks those that are all zeros. Sets `anyBad` to 1 if a value is not finite.
void measureRows(const Queue& queue, const DeviceMatrix& matrix, RowRange range, RowLength* lengths,
                 std::uint32_t* zerosMask, int* anyBad);

/// Writes the rows at `indices[first]` and on, row-major; without indices, the rows from `first` on.
void copyRowsOut(const Queue& queue, const MatrixRows& rows, const std::size_t* indices, std::size_t first,
                 std::size_t count, float* out);
void copyRowsOut(const Queue& queue, const MatrixRows& rows, const std::size_t* indices, std::size_t first,
                 std::size_t count, double* out);

/// Copies the rows of `chunk` into columns that start at `out`, and are `stride` apart.
void placeChunk(const Queue& queue, const PointsView& chunk, float* out, std::size_t stride);

/// Lowers `least[i]` to each magnitude above 0 that `columns[i]` has in `range`.
void findLeastMagnitudes(const Queue& queue, const PointsView& points, RowRange range, const std::size_t* columns,
                         std::size_t count, float* least);

/// Marks the rows of `range` whose magnitude in `column` exceeds `limit`.
void markRowsBeyond(const Queue& queue, const float* column, RowRange range, double limit, std::uint32_t* mask);

/// Measures the blocks whose indices are in `range`. They count on from one column to the next.
void measureBlocks(const Queue& queue, const PointsView& points, RowRange range, MomentLanes* blocks);

} // namespace lloyd::cuda
