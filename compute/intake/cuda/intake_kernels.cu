#include "compute/intake/cuda/intake_kernels.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {
namespace {

/// A thread narrows this many neighbouring columns, so that it uses all of the memory sector that it reads from a row.
constexpr int groupColumns = 8;

/// A warp takes this many rows of a column before it merges what it found with the other warps.
constexpr std::size_t stripRows = 32 * warpLanes;

template <typename T>
__device__ T cellAs(const DeviceMatrix& matrix, std::ptrdiff_t offset) {
    return __ldg(static_cast<const T*>(matrix.cells) + offset);
}

__device__ float fromHalf(unsigned short bits) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
}

/// All threads take the same case, and memory is the limit, so one kernel serves every type.
__device__ double cellAt(const DeviceMatrix& matrix, std::size_t row, std::size_t column) {
    const std::ptrdiff_t offset =
        static_cast<std::ptrdiff_t>(row) * matrix.rowStep + static_cast<std::ptrdiff_t>(column) * matrix.columnStep;
    switch (matrix.type) {
    case CellType::Float16: return fromHalf(cellAs<unsigned short>(matrix, offset));
    case CellType::BFloat16: return __uint_as_float(unsigned{cellAs<unsigned short>(matrix, offset)} << 16);
    case CellType::Float32: return cellAs<float>(matrix, offset);
    case CellType::Float64: return cellAs<double>(matrix, offset);
    case CellType::Int8: return cellAs<signed char>(matrix, offset);
    case CellType::Int16: return cellAs<short>(matrix, offset);
    case CellType::Int32: return cellAs<int>(matrix, offset);
    case CellType::Int64: return static_cast<double>(cellAs<long long>(matrix, offset));
    case CellType::UInt8: return cellAs<unsigned char>(matrix, offset);
    case CellType::UInt16: return cellAs<unsigned short>(matrix, offset);
    case CellType::UInt32: return cellAs<unsigned>(matrix, offset);
    case CellType::UInt64: break;
    }
    return static_cast<double>(cellAs<unsigned long long>(matrix, offset));
}

/// One of the rows in use.
class Row {
public:
    __device__ Row(const MatrixRows& rows, std::size_t index)
        : m_matrix(rows.matrix),
          m_row(rows.kept ? rows.kept[index] : index),
          m_length(rows.lengths ? rows.lengths[m_row] : RowLength()),
          m_toUnit(rows.lengths && m_length.hasDirection()) {}

    __device__ double operator[](std::size_t column) const {
        const double value = cellAt(m_matrix, m_row, column);
        return m_toUnit ? m_length.unit(value) : value;
    }

private:
    const DeviceMatrix& m_matrix;
    std::size_t m_row;
    RowLength m_length;
    bool m_toUnit;
};

__device__ void mark(std::uint32_t* mask, std::size_t row) {
    atomicOr(mask + row / 32, 1U << row % 32);
}

/// Calls `body(item, rows)` with whole warps, once for each of `items` and each strip of `range`. Neighbouring warps
/// get the same strip, so that they share the rows' cache lines.
template <typename Body>
__device__ void forStrips(RowRange range, std::size_t items, Body body) {
    const std::size_t count = items * divideUp(range.end - range.begin, stripRows);
    for (std::size_t task = threadInGrid() / warpLanes; task < count; task += threadsInGrid() / warpLanes) {
        const std::size_t begin = range.begin + task / items * stripRows;
        body(task % items, RowRange{begin, min(range.end, begin + stripRows)});
    }
}

std::size_t threadsForStrips(RowRange range, std::size_t items) {
    return items * divideUp(range.size(), stripRows) * warpLanes;
}

/// A grid whose blocks each have a few warps' tasks, whatever registers the kernel needs.
Grid gridOf(std::size_t threads) {
    return {Grid::Queued, std::min<std::size_t>(divideUp(threads, blockThreads), 1 << 20), blockThreads};
}

__global__ void narrowKernel(const MatrixRows rows, RowRange range, const NarrowingWork work) {
    const std::size_t columns = rows.matrix.columns;
    forStrips(range, divideUp(columns, groupColumns), [&](std::size_t group, RowRange strip) {
        const std::size_t first = group * groupColumns;
        long long low[groupColumns], high[groupColumns];
#pragma unroll
        for (int j = 0; j < groupColumns; ++j) low[j] = INT64_MAX, high[j] = INT64_MIN;
        unsigned long long firstBad = UINT64_MAX;
        for (std::size_t index = strip.begin + laneInWarp(); index < strip.end; index += warpLanes) {
            const Row row(rows, index);
#pragma unroll
            for (int j = 0; j < groupColumns; ++j) {
                const std::size_t column = first + j;
                if (column >= columns) break;
                const double value = row[column];
                const long long ordered = orderedBits(__double_as_longlong(value));
                low[j] = min(low[j], ordered);
                high[j] = max(high[j], ordered);
                if (!isfinite(value))
                    firstBad = min(firstBad, static_cast<unsigned long long>(index * columns + column));
                // Rounding keeps the order, so clamping the float gives what clamping the double would.
                const auto narrowed = static_cast<float>((value - work.shifts[column]) * work.scale);
                work.out[column * work.stride + index] = fminf(fmaxf(narrowed, -0x1p99F), 0x1p99F);
            }
        }
        if (firstBad != UINT64_MAX) atomicMin(work.firstBadCell, firstBad);
#pragma unroll
        for (int j = 0; j < groupColumns; ++j) {
            if (first + j >= columns) break;
            const long long least = warpMin(low[j]), greatest = warpMax(high[j]);
            if (laneInWarp() != 0) continue;
            atomicMin(work.low + first + j, least);
            atomicMax(work.high + first + j, greatest);
        }
    });
}

__global__ void measureRowsKernel(const DeviceMatrix matrix, RowRange range, RowLength* lengths,
                                  std::uint32_t* zerosMask, int* anyBad) {
    for (std::size_t row = range.begin + threadInGrid(); row < range.end; row += threadsInGrid()) {
        bool finite = true;
        const RowLength length = RowLength::of(matrix.columns, [&](std::size_t column) {
            const double value = cellAt(matrix, row, column);
            finite &= isfinite(value);
            return value;
        });
        lengths[row] = length;
        if (!finite) atomicOr(anyBad, 1);
        if (length.scaled == 0) mark(zerosMask, row);
    }
}

template <typename T>
__global__ void copyRowsKernel(const MatrixRows rows, const std::size_t* indices, std::size_t first, std::size_t cells,
                               T* out) {
    const std::size_t columns = rows.matrix.columns;
    for (std::size_t cell = threadInGrid(); cell < cells; cell += threadsInGrid()) {
        const std::size_t place = first + cell / columns;
        out[cell] = static_cast<T>(Row(rows, indices ? indices[place] : place)[cell % columns]);
    }
}

__global__ void placeKernel(const PointsView chunk, float* out, std::size_t stride) {
    forStrips({0, chunk.rows}, chunk.columns, [&](std::size_t column, RowRange strip) {
        for (std::size_t row = strip.begin + laneInWarp(); row < strip.end; row += warpLanes)
            out[column * stride + row] = chunk.at(row, static_cast<int>(column));
    });
}

__global__ void leastKernel(const PointsView points, RowRange range, const std::size_t* columns, std::size_t count,
                            float* least) {
    forStrips(range, count, [&](std::size_t index, RowRange strip) {
        float found = INFINITY;
        for (std::size_t row = strip.begin + laneInWarp(); row < strip.end; row += warpLanes)
            if (const float value = points.at(row, static_cast<int>(columns[index])); value != 0)
                found = fminf(found, fabsf(value));
        found = warpMin(found);
        // Positive floats have the order of their bits.
        if (laneInWarp() == 0) atomicMin(reinterpret_cast<int*>(least + index), __float_as_int(found));
    });
}

__global__ void beyondKernel(const float* column, RowRange range, double limit, std::uint32_t* mask) {
    for (std::size_t row = range.begin + threadInGrid(); row < range.end; row += threadsInGrid())
        if (fabsf(column[row]) > limit) mark(mask, row);
}

/// One thread for each lane of each block, since a lane's additions must be made in order.
__global__ void momentsKernel(const PointsView points, RowRange range, MomentLanes* blocks) {
    constexpr std::size_t lanes = MomentLanes::count, blockRows = MomentLanes::blockRows;
    const std::size_t perColumn = divideUp(points.stride, blockRows), lane = threadInGrid() % lanes;
    for (std::size_t block = range.begin + threadInGrid() / lanes; block < range.end;
         block += threadsInGrid() / lanes) {
        const float* values = points.column(static_cast<int>(block / perColumn));
        const std::size_t first = block % perColumn * blockRows, end = min(points.stride, first + blockRows);
        double sum = 0, high = 0, low = 0;
        for (std::size_t start = first + lane; start < end; start += rowAlignment) {
            // Loading several rows first lets their latencies overlap.
            constexpr std::size_t ahead = rowAlignment / lanes;
            float someValues[ahead];
            std::uint32_t someWeights[ahead];
#pragma unroll
            for (std::size_t i = 0; i < ahead; ++i) {
                someValues[i] = values[start + i * lanes];
                someWeights[i] = points.weight(start + i * lanes);
            }
#pragma unroll
            for (std::size_t i = 0; i < ahead; ++i)
                points.weights ? addToLane(sum, high, low, someValues[i], someWeights[i])
                               : addToLane(sum, high, low, someValues[i]);
        }
        blocks[block].sums[lane] = sum;
        blocks[block].high[lane] = high;
        blocks[block].low[lane] = low;
    }
}

} // namespace

void narrowRows(const Queue& queue, const MatrixRows& rows, RowRange range, const NarrowingWork& work) {
    const std::size_t groups = divideUp(rows.matrix.columns, groupColumns);
    launch(queue, gridOf(threadsForStrips(range, groups)), narrowKernel, rows, range, work);
}

void measureRows(const Queue& queue, const DeviceMatrix& matrix, RowRange range, RowLength* lengths,
                 std::uint32_t* zerosMask, int* anyBad) {
    launch(queue, range.size(), measureRowsKernel, matrix, range, lengths, zerosMask, anyBad);
}

void copyRowsOut(const Queue& queue, const MatrixRows& rows, const std::size_t* indices, std::size_t first,
                 std::size_t count, float* out) {
    const std::size_t cells = count * rows.matrix.columns;
    launch(queue, cells, copyRowsKernel<float>, rows, indices, first, cells, out);
}

void copyRowsOut(const Queue& queue, const MatrixRows& rows, const std::size_t* indices, std::size_t first,
                 std::size_t count, double* out) {
    const std::size_t cells = count * rows.matrix.columns;
    launch(queue, cells, copyRowsKernel<double>, rows, indices, first, cells, out);
}

void placeChunk(const Queue& queue, const PointsView& chunk, float* out, std::size_t stride) {
    launch(queue, threadsForStrips({0, chunk.rows}, chunk.columns), placeKernel, chunk, out, stride);
}

void findLeastMagnitudes(const Queue& queue, const PointsView& points, RowRange range, const std::size_t* columns,
                         std::size_t count, float* least) {
    launch(queue, threadsForStrips(range, count), leastKernel, points, range, columns, count, least);
}

void markRowsBeyond(const Queue& queue, const float* column, RowRange range, double limit, std::uint32_t* mask) {
    launch(queue, range.size(), beyondKernel, column, range, limit, mask);
}

void measureBlocks(const Queue& queue, const PointsView& points, RowRange range, MomentLanes* blocks) {
    launch(queue, range.size() * MomentLanes::count, momentsKernel, points, range, blocks);
}

} // namespace lloyd::cuda
