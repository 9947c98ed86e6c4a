#include "compute/maps/cuda/component_kernels.h"

#include "compute/cuda/device/launch.cuh"

namespace lloyd::cuda {
namespace {

using namespace components;

static_assert(strands == warpLanes);

/// Small blocks spread the few warps of these kernels evenly over the multiprocessors.
constexpr int smallBlockThreads = 64;

Grid gridOf(std::size_t threads) {
    return {Grid::Queued, divideUp(threads, smallBlockThreads), smallBlockThreads};
}

/// A warp sums one of the stretches [first, first + count) of one column.
__global__ void sumsKernel(const PointsView points, std::size_t first, std::size_t count, double* sums) {
    const std::size_t warp = threadInGrid() / warpLanes, stretch = first + warp % count;
    const auto column = static_cast<int>(warp / count);
    if (column >= points.columns) return;
    const std::size_t end = min(points.rows, (stretch + 1) * sumStretchRows);
    double sum = 0;
#pragma unroll 16
    for (std::size_t row = stretch * sumStretchRows + laneInWarp(); row < end; row += strands)
        sum += static_cast<double>(points.at(row, column)) * points.weight(row);
    sum = warpSum(sum);
    if (laneInWarp() == 0) sums[column * divideUp(points.rows, sumStretchRows) + stretch] = sum;
}

/// A warp takes one stretch, and each lane the rows of one strand.
__global__ void spreadsKernel(const PointsView points, RowRange rows, const Axes* columns, Spread* spreads) {
    constexpr int ownRows = spreadStretchRows / strands;
    const std::size_t begin = rows.begin + threadInGrid() / warpLanes * spreadStretchRows, own = begin + laneInWarp();
    if (begin >= rows.end) return;
    double scores[ownRows][mostComponents] = {};
#pragma unroll 2
    for (int j = 0; j < points.columns; ++j) {
        const Axes axes = columns[j];
#pragma unroll
        for (int r = 0; r < ownRows; ++r) {
            const double offset = points.at(min(own + r * strands, points.rows - 1), j) - axes.mean;
#pragma unroll
            for (int c = 0; c < mostComponents; ++c) scores[r][c] += offset * axes.directions[c];
        }
    }
#pragma unroll
    for (int c = 0; c < mostComponents; ++c) {
        Spread part;
#pragma unroll
        for (int r = 0; r < ownRows; ++r)
            if (own + r * strands < points.rows) part.addScore(scores[r][c], points.weight(own + r * strands));
        part = {warpSum(part.squares), warpMin(part.low), warpMax(part.high)};
        if (laneInWarp() == 0) spreads[begin / spreadStretchRows * mostComponents + c] = part;
    }
}

__global__ void gatherKernel(const PointsView points, const double* mean, const std::size_t* rows,
                             const CenteredSample sample) {
    const auto columns = static_cast<unsigned>(points.columns);
    for (std::size_t i = threadInGrid(); i < sample.rows * columns; i += threadsInGrid()) {
        const unsigned column = static_cast<unsigned>(i) % columns;
        sample.values[i] = centered(points, rows[static_cast<unsigned>(i) / columns], column, mean[column]);
    }
}

/// A thread for each lane of each row.
__global__ void scoresKernel(const CenteredSample sample, const double* vector) {
    const std::size_t row = threadInGrid() / scoreLanes, lane = threadInGrid() % scoreLanes;
    const float* values = sample.values + min(row, sample.rows - 1) * sample.columns;
    const std::size_t whole = sample.columns - sample.columns % scoreLanes;
    double own = 0, score = 0;
#pragma unroll 8
    for (std::size_t j = lane; j < whole; j += scoreLanes) own += values[j] * vector[j];
    for (std::size_t j = whole; j < sample.columns; ++j) score += values[j] * vector[j];
    for (int other = 0; other < static_cast<int>(scoreLanes); ++other)
        score += __shfl_sync(wholeWarp, own, other, scoreLanes);
    if (lane == 0 && row < sample.rows) sample.scores[row] = score;
}

/// A thread for each column of each part. There are few, so each has many loads in flight.
__global__ void partsKernel(const CenteredSample sample) {
    constexpr std::size_t batch = 32;
    const std::size_t part = threadInGrid() / sample.columns, step = rowsPerPart(sample.columns);
    if (part >= sample.partCount()) return;
    const float* column = sample.values + threadInGrid() % sample.columns;
    const std::size_t end = min(sample.rows, (part + 1) * step);
    double sum = 0;
    std::size_t row = part * step;
    for (; row + batch <= end; row += batch) {
        double terms[batch];
#pragma unroll
        for (std::size_t i = 0; i < batch; ++i) terms[i] = column[(row + i) * sample.columns] * sample.scores[row + i];
#pragma unroll
        for (const double term : terms) sum += term;
    }
    for (; row < end; ++row) sum += column[row * sample.columns] * sample.scores[row];
    sample.parts[threadInGrid()] = sum;
}

__global__ void totalKernel(const CenteredSample sample, double* product) {
    if (threadInGrid() >= sample.columns) return;
    const std::size_t parts = sample.partCount();
    double sum = 0;
#pragma unroll 16
    for (std::size_t part = 0; part < parts; ++part) sum += sample.parts[part * sample.columns + threadInGrid()];
    product[threadInGrid()] = sum;
}

} // namespace

void sumStretches(const Queue& queue, const PointsView& points, RowRange rows, double* sums) {
    const std::size_t first = divideUp(rows.begin, sumStretchRows), count = divideUp(rows.end, sumStretchRows) - first;
    if (count > 0) launch(queue, gridOf(count * points.columns * warpLanes), sumsKernel, points, first, count, sums);
}

void spreadStretches(const Queue& queue, const PointsView& points, RowRange rows, const Axes* columns,
                     Spread* spreads) {
    static_assert(RowRange::alignment % spreadStretchRows == 0);
    launch(queue, gridOf(divideUp(rows.size(), spreadStretchRows) * warpLanes), spreadsKernel, points, rows, columns,
           spreads);
}

void gatherCentered(const Queue& queue, const PointsView& points, const double* mean, const std::size_t* rows,
                    const CenteredSample& sample) {
    launch(queue, sample.rows * sample.columns, gatherKernel, points, mean, rows, sample);
}

void multiplyByCovariance(const Queue& queue, const CenteredSample& sample, double* vector) {
    launch(queue, gridOf(sample.rows * scoreLanes), scoresKernel, sample, vector);
    launch(queue, gridOf(sample.partCount() * sample.columns), partsKernel, sample);
    launch(queue, gridOf(sample.columns), totalKernel, sample, vector);
}

} // namespace lloyd::cuda
