#pragma once

#include "compute/cuda/device/launch.cuh"
#include "compute/cuda/kernels/half_rows.h"

#include <cuda_pipeline_primitives.h>

// The dot products of each *left* row with each *right* row, on the tensor cores. It needs `hasHalfProducts`.
//
// A block takes a *tile* of left rows and multiplies it by one *panel* of right rows after another. Each of its
// warps has a group of 64 rows from either side, and keeps their 64 × 64 products in registers.

namespace lloyd::cuda {

/// Bounds the rounding in the tensor cores' float32 sum over `columns`, as a share of its terms' summed magnitudes.
/// Products of halves are exact, but each addend may be truncated by 2^-23 of the largest. This is about twice that,
/// and also covers a start value that is itself a float32 sum over the columns.
__device__ inline float halfProductError(int columns) {
    return static_cast<float>(columns + 16) * 0x1p-22F;
}

/// A lane's share of its warp's products. Four neighbouring lanes have the same left rows.
struct LaneProducts {
    static constexpr int lefts = 8, rights = 16;

    float values[lefts][rights];

    /// The rows of `values[i][j]`, counted within their groups. `quarter` is the lane's place among the four.
    __device__ static int leftRow(int i) { return 8 * i + laneInWarp() / 4; }
    __device__ static int rightRow(int j, int quarter = laneInWarp() % 4) { return j / 2 * 8 + 2 * quarter + j % 2; }

    /// A value for each of this lane's right rows.
    struct Starts {
        float2 pairs[rights / 2];

        /// `group` has a value for each row of a group.
        __device__ explicit Starts(const float* group) {
#pragma unroll
            for (int j = 0; j < rights; j += 2)
                pairs[j / 2] = __ldg(reinterpret_cast<const float2*>(group + rightRow(j)));
        }
    };

    /// Starts each product from the value of its right row.
    __device__ explicit LaneProducts(const Starts& starts) {
#pragma unroll
        for (auto& row : values)
#pragma unroll
            for (int j = 0; j < rights; j += 2) row[j] = starts.pairs[j / 2].x, row[j + 1] = starts.pairs[j / 2].y;
    }

    __device__ float greatest(int i) const {
        const auto ofFour = [&](int j) {
            return fmaxf(fmaxf(values[i][j], values[i][j + 1]), fmaxf(values[i][j + 2], values[i][j + 3]));
        };
        return fmaxf(fmaxf(ofFour(0), ofFour(4)), fmaxf(ofFour(8), ofFour(12)));
    }

    /// Returns bit j set where `values[i][j]` is at least `floor`.
    __device__ unsigned reaching(int i, float floor) const {
        unsigned below = ~0U;
#pragma unroll
        for (int j = rights - 1; j >= 0; --j) below = __funnelshift_l(__float_as_uint(values[i][j] - floor), below, 1);
        return ~below;
    }
};

/// A block's products, in this order: tile `blockIdx.x` with each panel, then the tile `gridDim.x` further on with
/// each, and so on. Both sides stream through a ring of *stages* in shared memory, each of two steps.
///
/// A tile has `Down` groups and a panel `Across`, for four or eight warps in all. The kernel needs nearly all of a
/// thread's registers, so it must have `__launch_bounds__(threads, blocksEach)`.
template <int Down, int Across>
class HalfProducts {
    static constexpr int groupVectors = 2 * HalfRows::stepVectors; ///< In a stage.
    static constexpr int stageBytes = (Down + Across) * groupVectors * sizeof(uint4);
    static constexpr int stages = Down * Across * (12 << 10) / stageBytes; ///< A GeForce has 99 KB for eight warps.
    static_assert(stages >= 2);

public:
    static constexpr int threads = Down * Across * warpLanes, blocksEach = 8 / (Down * Across);
    static constexpr int tileRows = Down * HalfRows::groupRows, panelRows = Across * HalfRows::groupRows;
    static constexpr int sharedBytes = stages * stageBytes;

    static Grid gridFor(const DeviceInfo& device, std::size_t leftRows) {
        const auto blocks = std::min<std::size_t>(divideUp(leftRows, tileRows), blocksEach * device.multiprocessors);
        return {Grid::Striding, blocks, threads, sharedBytes};
    }

    /// This warp's groups, counted within the tile and within the panel.
    __device__ static int leftGroup() { return static_cast<int>(threadIdx.x) / warpLanes / Across; }
    __device__ static int rightGroup() { return static_cast<int>(threadIdx.x) / warpLanes % Across; }

    /// `shared` has `sharedBytes`. The whole block must call the constructor and `addNext`.
    __device__ HalfProducts(const HalfRows& left, int tiles, const HalfRows& right, int panels, void* shared)
        : m_left(&left.vector(std::size_t{blockIdx.x} * tileRows, 0) + threadIdx.x),
          m_right(right.vectors + threadIdx.x),
          m_steps(left.steps),
          m_tiles(tiles),
          m_panels(panels),
          m_shared(static_cast<unsigned>(__cvta_generic_to_shared(shared))) {
#pragma unroll 1
        for (int stage = 0; stage < stages; ++stage) {
            fetch(m_stage);
            m_stage = nextStage();
        }
        __pipeline_wait_prior(stages - 1);
        __syncthreads();
#pragma unroll
        for (int part = 0; part < parts; ++part) m_first.parts[part] = load(m_stage, 0, part);
    }

    /// Adds the products of the next tile and panel.
    __device__ void addNext(LaneProducts& products) {
        addStage(products, m_steps > 1); // Apart from the loop, so that the start values need no copies.
#pragma unroll 1
        for (int step = 2; step < m_steps; step += 2) addStage(products, step + 1 < m_steps);
    }

private:
    /// A step's loads and multiplications are cut into this many parts, which take turns so that neither unit waits.
    static constexpr int parts = 8;

    /// One step of a warp's two groups, as the tensor cores take them from each lane: four times 16 left rows, then as
    /// many right rows.
    struct Operands {
        uint4 parts[8];
    };

    /// Each step's operands are loaded while the step before it is multiplied.
    __device__ void addStage(LaneProducts& products, bool twoSteps) {
        Operands second;
#pragma unroll
        for (int part = 0; part < parts; ++part) {
            second.parts[part] = load(m_stage, 1, part);
            multiply(m_first, part, products);
        }
        __pipeline_wait_prior(stages - 2);
        __syncthreads(); // The next stage has arrived, and no warp reads this one any more.
        const unsigned finished = m_stage;
        m_stage = nextStage();
        if (twoSteps) {
#pragma unroll
            for (int part = 0; part < parts; ++part) {
                multiply(second, part, products);
                m_first.parts[part] = load(m_stage, 0, part);
            }
        } else {
#pragma unroll
            for (int part = 0; part < parts; ++part) m_first.parts[part] = load(m_stage, 0, part);
        }
        fetch(finished); // Not before the products: just after the barrier no other warp would keep the cores busy.
    }

    __device__ unsigned nextStage() const { return m_stage + stageBytes == sharedBytes ? 0 : m_stage + stageBytes; }

    /// Starts to fill a stage with the two steps that follow those of all the other stages.
    __device__ void fetch(unsigned stage) {
        const int stride = m_steps * HalfRows::stepVectors;
#pragma unroll
        for (int first = 0; first < groupVectors; first += threads) {
            if (m_tile >= m_tiles || m_fetched + first + static_cast<int>(threadIdx.x) >= stride) break;
            const unsigned target = m_shared + stage + (first + threadIdx.x) * sizeof(uint4);
#pragma unroll
            for (int group = 0; group < Down; ++group)
                copy(m_left + (m_fetched + first + group * stride), target + group * groupVectors * sizeof(uint4));
#pragma unroll
            for (int group = 0; group < Across; ++group)
                copy(m_right + (m_fetched + first + group * stride),
                     target + (Down + group) * groupVectors * sizeof(uint4));
        }
        __pipeline_commit();
        if (m_fetched += groupVectors; m_fetched < stride) return;
        m_fetched = 0;
        m_right += Across * stride;
        if (++m_panel < m_panels) return;
        m_panel = 0;
        m_right -= static_cast<std::size_t>(m_panels * Across) * stride;
        m_left += std::size_t{gridDim.x} * Down * stride;
        m_tile += static_cast<int>(gridDim.x);
    }

    __device__ uint4 load(unsigned stage, int step, int part) const {
        constexpr int rows = HalfRows::groupRows;
        const int lane = laneInWarp();
        const int left = leftGroup() * groupVectors + lane / 16 * rows + lane % 16;
        const int right = (Down + rightGroup()) * groupVectors + lane / 8 % 2 * rows + lane / 16 * 8 + lane % 8;
        const int vector = (part < 4 ? left : right) + part % 4 * 16 + step * HalfRows::stepVectors;
        return loadMatrices(m_shared + stage + vector * sizeof(uint4));
    }

    /// Multiplies all the left rows by eight of the right ones.
    __device__ static void multiply(const Operands& operands, int part, LaneProducts& products) {
        const uint4& right = operands.parts[4 + part / 2];
#pragma unroll
        for (int i = 0; i < 4; ++i)
            multiply(operands.parts[i], part % 2 == 0 ? uint2{right.x, right.y} : uint2{right.z, right.w},
                     &products.values[2 * i][2 * part], &products.values[2 * i + 1][2 * part]);
    }

#if __CUDA_ARCH__ >= 800
    __device__ static void copy(const uint4* source, unsigned target) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(target), "l"(source) : "memory");
    }

    __device__ static uint4 loadMatrices(unsigned address) {
        uint4 four;
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(four.x), "=r"(four.y), "=r"(four.z), "=r"(four.w)
                     : "r"(address)
                     : "memory");
        return four;
    }

    __device__ static void multiply(uint4 left, uint2 right, float* upper, float* lower) {
        asm volatile(
            "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+f"(upper[0]), "+f"(upper[1]), "+f"(lower[0]), "+f"(lower[1])
            : "r"(left.x), "r"(left.y), "r"(left.z), "r"(left.w), "r"(right.x), "r"(right.y));
    }
#else
    __device__ static void copy(const uint4*, unsigned) { __trap(); }
    __device__ static uint4 loadMatrices(unsigned) { return {}; }
    __device__ static void multiply(uint4, uint2, float*, float*) {}
#endif

    const uint4 *m_left, *m_right;
    int m_steps, m_tiles, m_panels;
    unsigned m_shared;
    unsigned m_stage = 0; ///< The current stage's offset in bytes.
    Operands m_first;     ///< The first step of the current stage.

    // Where fetching has got to: a tile, a panel, and a number of vectors into their groups.
    int m_tile = static_cast<int>(blockIdx.x), m_panel = 0, m_fetched = 0;
};

} // namespace lloyd::cuda
