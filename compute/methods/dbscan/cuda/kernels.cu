#include "compute/methods/dbscan/cuda/kernels.h"

#include "compute/cuda/device/launch.cuh"
#include "compute/methods/dbscan/rules/labelling_passes.h"
#include "compute/methods/dbscan/rules/searching_passes.h"
#include "compute/methods/dbscan/rules/wave_passes.h"

namespace lloyd::cuda {
namespace {

using dbscan::leafRows;
using dbscan::ScanJob;

static_assert(leafRows == warpLanes);

/// A warp, as a team of rules/team.h. Each thread holds its own lane's values.
struct Team {
    template <typename T>
    struct Lanes {
        T own;
        __device__ T& operator[](int) { return own; }
        __device__ const T& operator[](int) const { return own; }
    };
    using Walk = dbscan::LeafWalk<Team>;

    /// Wide rows are checked after so many columns for whether the rest can still matter.
    static constexpr int columnsPerCheck = 16;

    template <typename Visit>
    static LLOYD_TEAM void each(std::uint32_t mask, Visit visit) {
        if (isIn(mask)) visit(laneInWarp());
    }

    template <typename Holds>
    static LLOYD_TEAM std::uint32_t ballot(std::uint32_t mask, Holds holds) {
        return __ballot_sync(wholeWarp, isIn(mask) && holds(laneInWarp()));
    }

    template <typename Combine, typename ValueOf>
    static LLOYD_TEAM std::uint32_t reduce(std::uint32_t mask, std::uint32_t total, Combine combine, ValueOf valueOf) {
        if (isIn(mask)) total = valueOf(laneInWarp());
        for (int half = warpLanes / 2; half > 0; half /= 2)
            total = combine(total, __shfl_xor_sync(wholeWarp, total, half));
        return total;
    }

    template <typename Work>
    static LLOYD_TEAM std::uint32_t once(Work work) {
        return __shfl_sync(wholeWarp, laneInWarp() == 0 ? work() : 0U, 0);
    }

    static LLOYD_TEAM std::uint32_t valueOf(Lanes<std::uint32_t> values, int lane) {
        return __shfl_sync(wholeWarp, values.own, lane);
    }

    static LLOYD_TEAM std::uint32_t equalTo(Lanes<std::uint32_t> values, std::uint32_t value) {
        return __ballot_sync(wholeWarp, values.own == value);
    }

    static LLOYD_TEAM std::uint32_t near(const KdTree& tree, const Walk& walk, std::uint32_t node) {
        return reachesBox<false>(tree, walk, node);
    }

    static LLOYD_TEAM std::uint32_t around(const KdTree& tree, const Walk& walk, std::uint32_t node) {
        return reachesBox<true>(tree, walk, node);
    }

    /// Each thread keeps its sums with all of the other leaf's rows in registers while the columns go by.
    static LLOYD_TEAM void neighbors(const KdTree& tree, const Walk& walk, std::uint32_t leaf, std::uint32_t mask,
                                     Lanes<std::uint32_t>& hits) {
        const float* own = tree.at(walk.place(laneInWarp()));
        const auto* others = reinterpret_cast<const float4*>(tree.at(leaf * leafRows));
        float sums[leafRows] = {};
        int j = 0;
        do {
#pragma unroll 1
            for (const int end = min(tree.columns, j + columnsPerCheck); j < end; ++j) {
                const float value = __ldg(own + j * leafRows);
#pragma unroll
                for (int i = 0; i < leafRows / 4; ++i) {
                    const float4 four = __ldg(others + j * (leafRows / 4) + i);
                    const float differences[] = {value - four.x, value - four.y, value - four.z, value - four.w};
#pragma unroll
                    for (int k = 0; k < 4; ++k) sums[4 * i + k] = fmaf(differences[k], differences[k], sums[4 * i + k]);
                }
            }
            std::uint32_t found = 0;
#pragma unroll
            for (int i = 0; i < leafRows; ++i)
                if (sums[i] <= walk.reach.own) found |= 1U << i;
            hits.own = isIn(mask) ? found : 0;
        } while (j < tree.columns && __any_sync(wholeWarp, hits.own != 0));
    }

private:
    static LLOYD_TEAM bool isIn(std::uint32_t mask) { return mask >> laneInWarp() & 1; }

    template <bool FarCorner>
    static LLOYD_TEAM std::uint32_t reachesBox(const KdTree& tree, const Walk& walk, std::uint32_t node) {
        const float* own = tree.at(walk.place(laneInWarp()));
        const auto* box = reinterpret_cast<const float2*>(tree.box(node));
        float sum = 0;
        std::uint32_t reaching = walk.active;
        for (int j = 0; j < tree.columns && reaching != 0;) {
            // Four columns are loaded together, since the time goes to waiting for them.
#pragma unroll
            for (int i = 0; i < 4; ++i, ++j) {
                const bool isColumn = j < tree.columns;
                const float value = isColumn ? __ldg(own + j * leafRows) : 0;
                const float2 extent = isColumn ? __ldg(box + j) : float2{0, 0};
                const float below = extent.x - value, above = value - extent.y;
                const float gap = FarCorner ? fminf(below, above) : fmaxf(fmaxf(below, above), 0);
                sum = fmaf(gap, gap, sum);
            }
            reaching &= __ballot_sync(wholeWarp, sum <= walk.reach.own);
        }
        return reaching;
    }
};

template <typename Pass>
__global__ void __launch_bounds__(blockThreads) plainKernel(const ScanJob job, RowRange items) {
    for (std::size_t item = items.begin + threadInGrid() / warpLanes; item < items.end;
         item += threadsInGrid() / warpLanes)
        Pass::run(job, static_cast<std::uint32_t>(item));
}

constexpr int walkingBlocks = 4;
constexpr std::size_t bytesPerPausedThread = 48;

/// Warps take items until none are left or their time is up. A warp then puts its walk aside for the next launch.
template <typename Pass>
__global__ void __launch_bounds__(blockThreads, walkingBlocks)
    walkKernel(const ScanJob job, const DbscanLaunch launch) {
    static_assert(sizeof(Pass) <= bytesPerPausedThread);
    constexpr long long cyclesPerSlice = 15'000'000; // 10 ms at 1.5 GHz.
    const long long deadline = clock64() + cyclesPerSlice;
    const auto isLate = [&] { return __any_sync(wholeWarp, clock64() > deadline); };

    Pass& paused = static_cast<Pass*>(launch.pausedWalks)[threadInGrid()];
    Pass walk{};
    if (launch.number > 1) walk = paused;
    for (;;) {
        if (walk.active == 0) {
            const std::uint32_t item = Team::once([&] { return atomicAdd(&launch.progress->taken, 1U); });
            if (item >= launch.items) break;
            walk.begin(job, item);
        } else {
            walk.step(job);
        }
        if (walk.active == 0) walk.end(job);
        if (!isLate()) continue;
        if (laneInWarp() == 0) atomicMax(&launch.progress->stopped, launch.number);
        break;
    }
    paused = walk;
}

std::size_t walkingGrid(const DeviceInfo& device, std::uint32_t items) {
    const int each = std::min(walkingBlocks, device.threadsPerMultiprocessor / blockThreads);
    return std::min<std::size_t>(divideUp(items, blockThreads / warpLanes), each * device.multiprocessors);
}

} // namespace

std::size_t pausedWalkBytes(const DeviceInfo& device, std::uint32_t items) {
    return walkingGrid(device, items) * blockThreads * bytesPerPausedThread;
}

void launchWalkingPass(const Queue& queue, dbscan::Pass pass, const ScanJob& job, const DbscanLaunch& next) {
    const auto kernel = pass == dbscan::Pass::FindCores     ? walkKernel<dbscan::FindCores<Team>>
                        : pass == dbscan::Pass::LinkCores   ? walkKernel<dbscan::LinkCores<Team>>
                        : pass == dbscan::Pass::JoinBorders ? walkKernel<dbscan::JoinBorders<Team>>
                                                            : walkKernel<dbscan::SpreadWave<Team>>;
    launch(queue, Grid{Grid::Striding, walkingGrid(*queue.device, next.items), blockThreads}, kernel, job, next);
}

void launchPlainPass(const Queue& queue, dbscan::Pass pass, const ScanJob& job, RowRange items) {
    const auto kernel = pass == dbscan::Pass::ResetNodes      ? plainKernel<dbscan::ResetNodes<Team>>
                        : pass == dbscan::Pass::NumberRoots   ? plainKernel<dbscan::NumberRoots<Team>>
                        : pass == dbscan::Pass::TallyClusters ? plainKernel<dbscan::TallyClusters<Team>>
                        : pass == dbscan::Pass::LabelRows     ? plainKernel<dbscan::LabelRows<Team>>
                                                              : plainKernel<dbscan::SeedWaves<Team>>;
    launch(queue, items.size() * warpLanes, kernel, job, items);
}

} // namespace lloyd::cuda
