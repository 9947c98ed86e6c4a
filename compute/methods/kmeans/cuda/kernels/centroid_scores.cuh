#pragma once

#include "compute/methods/kmeans/cuda/kernels/moves.cuh"

#include <cuda_fp16.h>
#include <cuda_pipeline_primitives.h>

#include <cfloat>

// Lists, for each of a warp's 32 rows, the centroids that may be its nearest.
//
// The score of centroid c for row x is x·c - |c|²/2, which is greatest for the nearest. The tensor cores compute it
// from coordinates rounded to half precision, a step of 16 columns by a band of 64 centroids at a time. Every centroid
// within `scoreWindow` of the best score stays on the list.
//
// In the tensor cores' layout, lane 4 g + t has rows 4 g to 4 g + 3, every fourth column from t, and the scores
// of centroids 16 t to 16 t + 15 of a band.

namespace lloyd::cuda {

constexpr int stepColumns = 16;
constexpr int bandCentroids = 64;
constexpr int stepVectors = stepColumns * bandCentroids * sizeof(__half) / sizeof(uint4);
constexpr int stageSteps = 4;

/// The centroids in the forms that the filter reads, one after the other in one array.
struct FilterCentroids {
    int steps, bands;
    std::byte* memory;

    __host__ __device__ FilterCentroids(int columns, int k, std::byte* prepared)
        : steps(static_cast<int>(divideUp(columns, stepColumns))),
          bands(static_cast<int>(divideUp(k, bandCentroids))),
          memory(prepared) {}

    __host__ __device__ int columns() const { return steps * stepColumns; }
    __host__ __device__ std::size_t count() const { return std::size_t{bandCentroids} * bands; }
    __host__ __device__ int bandStages() const { return (steps + stageSteps - 1) / stageSteps; }
    __host__ __device__ int stages() const { return bands * bandStages(); }

    /// -|c|²/2, or minus infinity past the last centroid.
    __device__ float* offsets() const { return reinterpret_cast<float*>(memory); }
    /// The centroids in float32, row-major and padded with zeros.
    __device__ float* rows() const { return offsets() + count(); }
    __device__ __half* halves() const { return reinterpret_cast<__half*>(rows() + count() * columns()); }

    std::size_t bytes() const {
        return count() * (1 + columns()) * sizeof(float) + sizeof(uint4) * stepVectors * stageSteps * stages();
    }

    /// A coordinate in half precision. The array is ordered by band, padded to whole stages, and then by step, so that
    /// each lane's share of 16 centroids is one 16-byte load.
    __device__ __half& half(std::size_t cluster, int column) const {
        const std::size_t step = cluster / bandCentroids * bandStages() * stageSteps + column / stepColumns;
        const auto member = static_cast<int>(cluster % bandCentroids);
        const int eight = member % 16 / 2, lane = (member / 16 * 2 + member % 2) * 4 + column % 4;
        return halves()[(step * stepVectors + eight / 2 * warpLanes + lane) * 8 + eight % 2 * 4 +
                        column % stepColumns / 4];
    }
};

/// The least and the greatest Euclidean norm among the centroids.
struct CentroidLengths {
    float least, greatest;
};

/// Bounds how far the exact search's winner can score below the best score, for a row of norm `length`. The bound is
/// infinite for a row so far out that half precision may overflow, or that may be a far point.
///
/// The winner is no farther from the row than the shortest centroid is, so its length is at most `reach`; and no longer
/// centroid's score, even with its error, can beat the shortest one's by more than the error at `reach`. Rounding both
/// sides to half precision moves a score by 2^-10 |x| |c| at most, and two scores are compared. The second term is
/// several times what underflow and the float32 sums of the scores and of the exact distances can add.
__device__ inline float scoreWindow(float length, CentroidLengths centroids, int columns) {
    const float reach = 1.01F * fminf(centroids.greatest, 2 * length + centroids.least);
    const float span = 1 + length + reach;
    if (!(span <= 4096)) return INFINITY;
    return 1.01F * 0x1p-9F * length * reach + static_cast<float>(columns + 16) * 0x1p-21F * span * span;
}

/// The candidates of a warp's rows, in shared memory. They share one list, so that a few rows can have very many.
struct Shortlist {
    static constexpr int capacity = 492;
    static constexpr int overflowed = 1 << 20; ///< Set in a row's count if its candidates did not all fit.

    struct alignas(4) Entry {
        std::uint16_t row, cluster;
    };

    unsigned long long ranks[warpLanes]; ///< Each row's least exact distance among its candidates.
    int counts[warpLanes];
    int latest[warpLanes];                      ///< The candidate of a row that has just one.
    std::uint16_t firstValid[warpLanes];        ///< A row's entries for lower clusters are obsolete.
    alignas(16) std::int64_t searchNanoseconds; ///< The warp's time in fallback searches so far.
    int size;
    Entry entries[capacity];
};

/// Streams the half-precision centroids through a block's shared memory, cyclically and double-buffered: one stage
/// loads while the previous one is in use.
class CentroidStages {
public:
    static constexpr int stageVectors = stageSteps * stepVectors;
    static constexpr int bytes = 2 * stageVectors * sizeof(uint4);

    __device__ CentroidStages(const FilterCentroids& centroids, uint4* shared)
        : m_source(reinterpret_cast<const uint4*>(centroids.halves())), m_shared(shared), m_count(centroids.stages()) {
        fetch();
    }
    __device__ ~CentroidStages() { __pipeline_wait_prior(0); }

    /// Returns the next stage. The whole block must call it.
    __device__ const uint4* next() {
        if (m_count == 1 && m_side == 1) return m_shared; // A single stage stays loaded, so no barrier is needed.
        __pipeline_wait_prior(0);
        __syncthreads();
        m_side ^= 1;
        if (m_count > 1) fetch();
        return m_shared + (m_side ^ 1) * stageVectors;
    }

private:
    __device__ void fetch() {
        uint4* target = m_shared + m_side * stageVectors;
        const uint4* source = m_source + m_stage * stageVectors;
#pragma unroll 1
        for (unsigned i = threadIdx.x; i < stageVectors; i += blockDim.x)
            __pipeline_memcpy_async(target + i, source + i, sizeof(uint4));
        __pipeline_commit();
        m_stage = m_stage + 1 == m_count ? 0 : m_stage + 1;
    }

    const uint4* m_source;
    uint4* m_shared;
    int m_count;
    int m_stage = 0, m_side = 0;
};

/// Stops the compiler from recomputing each address of an unrolled loop, which takes several times the instructions.
__device__ inline void keepAsIs(const float*& pointer) {
    asm("" : "+l"(pointer));
}

/// The hardware's approximate square root. `scoreWindow` has a margin of 1% for its error.
__device__ inline float roughRoot(float value) {
    asm("sqrt.approx.f32 %0, %0;" : "+f"(value));
    return value;
}

__device__ inline unsigned twoHalves(float first, float second) {
    const __half2 both = __floats2half2_rn(first, second);
    return reinterpret_cast<const unsigned&>(both);
}

/// Rounds the 32 rows from `first` to half precision, into two vectors of `halves` per lane and step. Returns the norms
/// of this lane's four rows.
__device__ inline Quad roundRows(const PointsView& points, std::size_t first, int steps, uint4* halves) {
    constexpr int inFlight = 4;
    const float* next = points.column(laneInWarp() % 4) + first + laneInWarp() / 4 * quadRows;
    int left = points.columns - laneInWarp() % 4;
    Quad squares{};
    for (int step = 0; step < steps; step += inFlight) {
        Quad values[inFlight][4];
#pragma unroll
        for (int i = 0; i < inFlight * 4; ++i, next += 4 * points.stride, left -= 4) {
            values[i / 4][i % 4] = left > 0 ? Quad::load(next) : Quad{};
            keepAsIs(next);
        }
#pragma unroll
        for (int s = 0; s < inFlight; ++s) {
            if (step + s == steps) break;
            const auto pair = [&](int row, int j) {
                return twoHalves(values[s][j].value[row], values[s][j + 1].value[row]);
            };
#pragma unroll
            for (int row = 0; row < quadRows; row += 2)
                halves[(2 * (step + s) + row / 2) * warpLanes + laneInWarp()] = {pair(row, 0), pair(row + 1, 0),
                                                                                 pair(row, 2), pair(row + 1, 2)};
#pragma unroll
            for (int i = 0; i < 4 * quadRows; ++i) {
                const float value = values[s][i / quadRows].value[i % quadRows];
                squares.value[i % quadRows] = fmaf(value, value, squares.value[i % quadRows]);
            }
        }
    }
#pragma unroll
    for (float& sum : squares.value) {
        sum += __shfl_xor_sync(wholeWarp, sum, 1);
        sum = roughRoot(sum + __shfl_xor_sync(wholeWarp, sum, 2));
    }
    return squares;
}

/// A lane's scores in one band.
struct BandScores {
    static constexpr int perRow = bandCentroids / 4;

    float values[quadRows][perRow] = {};

    __device__ void addOffsets(const float* offsets) {
#pragma unroll
        for (int c = 0; c < perRow; c += 4) {
            const Quad four = Quad::load(offsets + laneInWarp() % 4 * perRow + c);
#pragma unroll
            for (int i = 0; i < 4 * quadRows; ++i) values[i / 4][c + i % 4] += four.value[i % 4];
        }
    }

    __device__ void addStep(const uint4* rows, const uint4* centroids) {
        const uint4 upper = rows[laneInWarp()], lower = rows[warpLanes + laneInWarp()];
#pragma unroll
        for (int c = 0; c < perRow; c += 4) {
            const uint4 sixteen = centroids[c / 4 * warpLanes + laneInWarp()];
            multiply(upper, sixteen.x, sixteen.y, 0, c);
            multiply(lower, sixteen.x, sixteen.y, 2, c);
            multiply(upper, sixteen.z, sixteen.w, 0, c + 2);
            multiply(lower, sixteen.z, sixteen.w, 2, c + 2);
        }
    }

    /// Returns the best score of each of the four rows over the whole band.
    __device__ Quad best() const {
        Quad greatest;
#pragma unroll
        for (int i = 0; i < quadRows * perRow; ++i) {
            float& own = greatest.value[i % quadRows];
            own = i < quadRows ? values[i][0] : fmaxf(own, values[i % quadRows][i / quadRows]);
        }
#pragma unroll
        for (int lanes = 1; lanes < 4; lanes *= 2)
#pragma unroll
            for (float& own : greatest.value) own = fmaxf(own, __shfl_xor_sync(wholeWarp, own, lanes));
        return greatest;
    }

    /// Returns a bit for each of this lane's scores of `row` that is at least `floor`.
    __device__ unsigned reaching(int row, float floor) const {
        unsigned below = ~0U;
#pragma unroll
        for (int c = perRow - 1; c >= 0; --c)
            below = __funnelshift_l(__float_as_uint(values[row][c] - floor), below, 1);
        return ~below;
    }

private:
    __device__ void multiply([[maybe_unused]] uint4 a, [[maybe_unused]] unsigned b0, [[maybe_unused]] unsigned b1,
                             [[maybe_unused]] int row, [[maybe_unused]] int c) {
#if __CUDA_ARCH__ >= 800 // See `suitsFilter`.
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+f"(values[row][c]), "+f"(values[row][c + 1]), "+f"(values[row + 1][c]), "+f"(values[row + 1][c + 1])
            : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
#else
        __trap();
#endif
    }
};

/// Fills `list` for the rows in `halves`. It may keep a centroid that a later band has put out of the window.
__device__ inline void listCandidates(const FilterCentroids& centroids, CentroidStages& stages, const uint4* halves,
                                      const Quad& windows, Shortlist& list) {
    const int firstRow = laneInWarp() / 4 * quadRows;
    Quad best{{-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}};
    // Rows with an infinite window are masked out, or their candidates would fill the shared list.
    std::uint64_t served = 0;
#pragma unroll
    for (int row = 0; row < quadRows; ++row)
        if (!isinf(windows.value[row])) served |= std::uint64_t{0xffff} << row * BandScores::perRow;
    __syncwarp();
    list.counts[laneInWarp()] = list.firstValid[laneInWarp()] = 0;
    if (laneInWarp() == 0) list.size = 0;
    for (int band = 0; band < centroids.bands; ++band) {
        BandScores scores;
        int first = 0;
        do {
            const uint4* stage = stages.next();
#pragma unroll
            for (int step = 0; step < stageSteps; ++step)
                if (step == 0 || first + step < centroids.steps)
                    scores.addStep(halves + 2 * warpLanes * (first + step), stage + step * stepVectors);
            first += stageSteps;
        } while (first < centroids.steps);
        scores.addOffsets(centroids.offsets() + band * bandCentroids);

        const Quad tops = scores.best();
        if (const int own = laneInWarp() % 4; tops.pick(own) - windows.pick(own) > best.pick(own)) {
            list.counts[laneInWarp()] = 0;
            list.firstValid[laneInWarp()] = static_cast<std::uint16_t>(band * bandCentroids);
        }
        unsigned reaching[quadRows];
#pragma unroll
        for (int row = 0; row < quadRows; ++row) {
            best.value[row] = fmaxf(best.value[row], tops.value[row]);
            reaching[row] = scores.reaching(row, best.value[row] - windows.value[row]);
        }
        __syncwarp();
        constexpr int perRow = BandScores::perRow;
        std::uint64_t all =
            served & (std::uint64_t{reaching[3] << perRow | reaching[2]} << 32 | reaching[1] << perRow | reaching[0]);
        for (int slot = all != 0 ? atomicAdd(&list.size, __popcll(all)) : 0; all != 0; all &= all - 1, ++slot) {
            const int bit = __ffsll(static_cast<long long>(all)) - 1, row = firstRow + bit / perRow;
            const auto cluster =
                static_cast<std::uint16_t>(band * bandCentroids + laneInWarp() % 4 * perRow + bit % perRow);
            atomicAdd(&list.counts[row], 1);
            atomicExch(&list.latest[row], cluster);
            if (slot < Shortlist::capacity)
                list.entries[slot] = {static_cast<std::uint16_t>(row), cluster};
            else
                atomicOr(&list.counts[row], Shortlist::overflowed);
        }
        __syncwarp();
    }
}

} // namespace lloyd::cuda
