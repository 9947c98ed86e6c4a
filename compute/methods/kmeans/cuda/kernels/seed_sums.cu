#include "compute/methods/kmeans/cuda/kernels/seed_sums.h"

#include "compute/cuda/device/launch.cuh"

#include <array>

namespace lloyd::cuda {
namespace {

static_assert(seedSlots == warpLanes && RowRange::alignment % seedTileRows == 0);

/// From this many columns on, `wideSeedSumsKernel` is the quicker kernel.
constexpr int leastWide = 8;

/// The number of rows that a lane loads at once.
constexpr int stepRows = 8;

/// A lane's rows in one step. With `Columns` > 0 they are kept in registers; 0 stands for any number of columns.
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

/// Returns the row's squared distance to its nearest seed before this round, or a stand-in before the first seed.
__device__ float knownFor(const SeedRound& round, std::size_t row) {
    if (round.nearestIsSet) return round.nearest[row];
    return round.nearest || round.candidateCount > 0 ? INFINITY : 1;
}

/// Each warp sums one tile, and each lane is one of the slots of `seed_tiles.h`.
template <int Columns>
__global__ void __launch_bounds__(blockThreads, 3) seedSumsKernel(const SeedRound round, RowRange range) {
    __shared__ float slots[maxSeedCandidates][blockThreads];
    const PointsView& points = round.points;
    const int lists = max(round.candidateCount, 1);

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
                known[i] = knownFor(round, rows[i]);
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

/// A row's squared distances to the new seed and to all candidates, computed from one read of the row.
struct RoundDistances {
    float toNewSeed = 0;
    float toCandidates[maxSeedCandidates] = {};

    __device__ RoundDistances(const SeedRound& round, std::size_t row) {
        const PointsView& points = round.points;
        int column = 0;
        for (; column + 8 <= points.columns; column += 8) add<8>(round, row, column);
        for (; column < points.columns; ++column) add<1>(round, row, column);
    }

private:
    template <int Columns>
    __device__ void add(const SeedRound& round, std::size_t row, int first) {
        float values[Columns];
#pragma unroll
        for (int j = 0; j < Columns; ++j) values[j] = __ldg(round.points.column(first + j) + row);
        const auto addSquares = [&](const float* point, float& sum) {
#pragma unroll
            for (int j = 0; j < Columns; ++j) {
                const float difference = values[j] - __ldg(point + first + j);
                sum = fmaf(difference, difference, sum);
            }
        };
        if (round.newSeed) addSquares(round.newSeed, toNewSeed);
#pragma unroll
        for (int list = 0; list < maxSeedCandidates; ++list)
            if (list < round.candidateCount)
                addSquares(round.candidates + list * round.points.columns, toCandidates[list]);
    }
};

/// With many columns a tile takes one warp too long, so here each tile has a block. Each thread measures one row, and
/// then each warp sums the chances for one candidate.
__global__ void __launch_bounds__(seedTileRows) wideSeedSumsKernel(const SeedRound round, RowRange range) {
    extern __shared__ float measured[]; // The tile's distances for each candidate.
    const std::size_t first = range.begin + blockIdx.x * seedTileRows;
    const auto rows = static_cast<unsigned>(min(range.end - first, seedTileRows));
    const int lists = max(round.candidateCount, 1);
    if (threadIdx.x < rows) {
        const std::size_t row = first + threadIdx.x;
        const RoundDistances distances(round, row);
        float known = knownFor(round, row);
        if (round.newSeed) round.nearest[row] = known = fminf(known, distances.toNewSeed);
#pragma unroll
        for (int list = 0; list < maxSeedCandidates; ++list)
            if (list < lists)
                measured[list * seedTileRows + threadIdx.x] =
                    round.candidateCount > 0 ? fminf(known, distances.toCandidates[list]) : known;
    }
    __syncthreads();
    const auto list = static_cast<int>(threadIdx.x / warpLanes);
    if (list >= lists) return;
    float sum = 0;
    for (unsigned i = laneInWarp(); i < rows; i += seedSlots)
        sum = fmaf(static_cast<float>(round.points.weight(first + i)), measured[list * seedTileRows + i], sum);
    sum = warpSum(sum);
    if (laneInWarp() == 0) round.sums[list * divideUp(round.points.rows, seedTileRows) + first / seedTileRows] = sum;
}

void sumWideTiles(const Queue& queue, const SeedRound& round, RowRange range) {
    const std::size_t sharedBytes = std::max(round.candidateCount, 1) * seedTileRows * sizeof(float);
    launch(queue, Grid{Grid::Queued, divideUp(range.size(), seedTileRows), seedTileRows, sharedBytes},
           wideSeedSumsKernel, round, range);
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
    if (round.points.columns >= leastWide) return sumWideTiles(queue, round, range);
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
