#include "compute/cuda/kernels/seed_sums.h"

#include "compute/cuda/kernels/launch.cuh"

#include <array>

namespace lloyd::cuda {
namespace {

static_assert(seedSlots == warpLanes && RowRange::alignment % seedTileRows == 0);

/// Rows that a lane has in flight.
constexpr int stepRows = 8;

/// A lane's rows in one step. `Columns` is 0 for any number; a few are read once and kept in registers.
template <int Columns>
class StepRows {
public:
    __device__ StepRows(const PointsView& points, const std::uint32_t (&rows)[stepRows])
        : m_points(points), m_rows(rows) {
#pragma unroll
        for (int i = 0; i < Columns * stepRows; ++i)
            m_values[i / stepRows][i % stepRows] = read(i / stepRows, i % stepRows);
    }

    /// Sets `out` to the lesser of `known` and the squared distance to `point`.
    __device__ void nearerOf(const float* point, const float (&known)[stepRows], float (&out)[stepRows]) const {
        float distances[stepRows] = {};
        for (int j = 0; j < (Columns > 0 ? Columns : m_points.columns); ++j) {
            const float coordinate = __ldg(point + j);
#pragma unroll
            for (int i = 0; i < stepRows; ++i) {
                const float difference = (Columns > 0 ? m_values[j][i] : read(j, i)) - coordinate;
                distances[i] = fmaf(difference, difference, distances[i]);
            }
        }
#pragma unroll
        for (int i = 0; i < stepRows; ++i) out[i] = fminf(known[i], distances[i]);
    }

private:
    __device__ float read(int column, int i) const { return __ldg(m_points.column(column) + m_rows[i]); }

    const PointsView& m_points;
    const std::uint32_t (&m_rows)[stepRows];
    float m_values[Columns > 0 ? Columns : 1][stepRows];
};

/// A warp sums a tile, and each of its lanes is a slot.
template <int Columns>
__global__ void __launch_bounds__(blockThreads, 3) seedSumsKernel(const SeedRound round, RowRange range) {
    __shared__ float slots[maxSeedCandidates][blockThreads];
    const PointsView& points = round.points;
    const int lists = max(round.candidateCount, 1);
    const float unset = round.nearest || round.candidateCount > 0 ? INFINITY : 1;

    for (std::size_t tile = range.begin / seedTileRows + threadInGrid() / warpLanes; tile * seedTileRows < range.end;
         tile += threadsInGrid() / warpLanes) {
        for (int list = 0; list < lists; ++list) slots[list][threadIdx.x] = 0;
        const std::size_t end = min(range.end, (tile + 1) * seedTileRows);
        for (std::size_t first = tile * seedTileRows + laneInWarp(); first < end; first += stepRows * warpLanes) {
            std::uint32_t rows[stepRows];
            float weights[stepRows], known[stepRows];
#pragma unroll
            for (int i = 0; i < stepRows; ++i) {
                // Past the end a lane takes its first row again, with no weight.
                const bool real = first + i * warpLanes < end;
                rows[i] = static_cast<std::uint32_t>(real ? first + i * warpLanes : first);
                weights[i] = real ? static_cast<float>(points.weight(rows[i])) : 0;
                known[i] = round.nearestIsSet ? round.nearest[rows[i]] : unset;
            }
            const StepRows<Columns> step(points, rows);
            if (round.newSeed) {
                float nearer[stepRows];
                step.nearerOf(round.newSeed, known, nearer);
#pragma unroll
                for (int i = 0; i < stepRows; ++i)
                    if (nearer[i] < known[i] || !round.nearestIsSet) round.nearest[rows[i]] = known[i] = nearer[i];
            }
            for (int list = 0; list < lists; ++list) {
                float distances[stepRows];
                memcpy(distances, known, sizeof known);
                if (round.candidateCount > 0) step.nearerOf(round.candidates + list * points.columns, known, distances);
                float sum = slots[list][threadIdx.x];
#pragma unroll
                for (int i = 0; i < stepRows; ++i) sum = fmaf(weights[i], distances[i], sum);
                slots[list][threadIdx.x] = sum;
            }
        }
        for (int list = 0; list < lists; ++list) {
            const float sum = warpSum(slots[list][threadIdx.x]);
            if (laneInWarp() == 0) round.sums[list * divideUp(points.rows, seedTileRows) + tile] = sum;
        }
    }
}

__global__ void chancesKernel(const PointsView points, const float* nearest, const float* candidate,
                              const std::size_t* tiles, std::size_t count, float* chances) {
    for (std::size_t i = threadInGrid(); i < count; i += threadsInGrid()) {
        const std::size_t row = tiles[i / seedTileRows] * seedTileRows + i % seedTileRows;
        const bool isReal = row < points.rows;
        const float distance = isReal && candidate ? points.squaredDistance(row, candidate) : 0;
        chances[i] = isReal ? seedChance(points, row, nearest, candidate ? &distance : nullptr) : 0;
    }
}

} // namespace

void sumSeedTiles(const Queue& queue, const SeedRound& round, RowRange range) {
    const std::array kernels{seedSumsKernel<0>, seedSumsKernel<0>, seedSumsKernel<2>, seedSumsKernel<3>,
                             seedSumsKernel<4>};
    const auto columns = static_cast<std::size_t>(round.points.columns);
    launch(queue, divideUp(range.size(), seedTileRows) * warpLanes, kernels[columns < kernels.size() ? columns : 0],
           round, range);
}

void listChances(const Queue& queue, const PointsView& points, const float* nearest, const float* candidate,
                 const std::size_t* tiles, std::size_t tileCount, float* chances) {
    const std::size_t count = tileCount * seedTileRows;
    launch(queue, count, chancesKernel, points, nearest, candidate, tiles, count, chances);
}

} // namespace lloyd::cuda
