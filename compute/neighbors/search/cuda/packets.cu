#include "compute/neighbors/search/cuda/search_kernels.h"

#include "compute/cuda/device/launch.cuh"
#include "compute/neighbors/search/rules/core_bracket.h"

namespace lloyd::cuda {
namespace {

// A packet is a warp, and a thread holds one of its lanes. Every branch of the walk follows a vote, so the warp's
// threads stay together.
#define LLOYD_LANES __device__ __forceinline__

constexpr std::size_t lanes = 1;
using Floats = float;
using Ints = std::int32_t;
using Mask = bool;

// clang-format off
LLOYD_LANES Floats splat(float value) { return value; }
LLOYD_LANES Ints splat(std::uint32_t value) { return static_cast<Ints>(value); }
template <typename T> LLOYD_LANES T loadLanes(const T* values) { return *values; }
template <typename T> LLOYD_LANES void storeLanes(T value, T* out) { *out = value; }
LLOYD_LANES Floats least(Floats a, Floats b) { return fminf(a, b); }
LLOYD_LANES Floats most(Floats a, Floats b) { return fmaxf(a, b); }
template <typename T> LLOYD_LANES T pick(Mask mask, T yes, T no) { return mask ? yes : no; }
LLOYD_LANES Floats addSquare(Floats sum, Floats a, Floats b) { return fmaf(a - b, a - b, sum); }
LLOYD_LANES Mask both(Mask a, Mask b) { return a && b; }
LLOYD_LANES Mask either(Mask a, Mask b) { return a || b; }
LLOYD_LANES Mask without(Mask mask, Mask excluded) { return mask && !excluded; }
LLOYD_LANES bool anyLane(Mask mask) { return __any_sync(wholeWarp, mask); }
LLOYD_LANES int countLanes(Mask mask) { return __popc(__ballot_sync(wholeWarp, mask)); }
// clang-format on

class Coordinates {
public:
    LLOYD_LANES void load(const KdTree& tree, const std::uint32_t* place) {
        m_point = tree.at(*place == noRow ? 0 : *place);
    }

    LLOYD_LANES Floats operator[](int column) const { return __ldg(m_point + column * KdTree::leafRows); }

private:
    const float* m_point;
};

static_assert(KdTree::leafRows == warpLanes);
constexpr int searchThreads = 128;
constexpr int groupRows = 8;

/// The warp copies a few of the leaf's columns at a time to shared memory, from where each lane reads all of them.
template <typename Packet>
LLOYD_LANES void measureLeaf(const typename Packet::Job& job, std::uint32_t leaf, const Coordinates& at,
                             Packet& packet) {
    constexpr int stagedColumns = 8;
    __shared__ __align__(16) float stages[searchThreads / warpLanes][stagedColumns][warpLanes];
    auto& stage = stages[threadIdx.x / warpLanes];
    const int columns = job.tree.columns;
    const float* other = job.tree.at(leaf * warpLanes + laneInWarp());

    float sums[warpLanes] = {};
    for (int first = 0; first < columns; first += stagedColumns) {
        float own[stagedColumns], others[stagedColumns];
#pragma unroll
        for (int j = 0; j < stagedColumns; ++j) {
            const int column = min(first + j, columns - 1);
            own[j] = at[column];
            others[j] = __ldg(other + column * warpLanes);
        }
        __syncwarp();
#pragma unroll
        for (int j = 0; j < stagedColumns; ++j) stage[j][laneInWarp()] = others[j];
        __syncwarp();
#pragma unroll
        for (int j = 0; j < stagedColumns; ++j) {
            if (first + j >= columns) break;
#pragma unroll
            for (int i = 0; i < warpLanes; ++i) sums[i] = addSquare(sums[i], own[j], stage[j][i]);
        }
    }
#pragma unroll
    for (int i = 0; i < warpLanes; i += groupRows) packet.visit(job, leaf * warpLanes + i, sums + i);
}

#include "compute/neighbors/search/rules/packets_inl.h"

/// What a thread keeps from one launch to the next.
template <typename Packet>
struct Paused {
    Packet packet;
    PacketWalk<Packet> walk;
    bool walking;
};

struct Tally {
    std::uint32_t claimedLeaves;
    std::uint32_t lastPaused; ///< The number, from 1, of the last launch in which a warp ran out of time.
};

/// Each warp takes leaves of queries until none is left or its time is up. The cost of a packet cannot be foreseen, so
/// a warp pauses wherever it is, and resumes in the next launch.
template <typename Packet>
__global__ void __launch_bounds__(searchThreads)
    searchKernel(const typename Packet::Job job, Paused<Packet>* paused, Tally* tally, std::uint32_t launchNumber) {
    constexpr long long cyclesInSlice = 15'000'000;
    const long long deadline = clock64() + cyclesInSlice;
    Paused<Packet>& saved = paused[threadInGrid()];
    Packet packet;
    PacketWalk<Packet> walk;
    bool walking = launchNumber > 1 && saved.walking;
    if (walking) {
        packet = saved.packet;
        walk = saved.walk;
    }
    while (true) {
        if (walking) {
            walking = walk.step(job, packet);
        } else {
            std::uint32_t leaf = laneInWarp() == 0 ? atomicAdd(&tally->claimedLeaves, 1) : 0;
            leaf = __shfl_sync(wholeWarp, leaf, 0);
            if (leaf >= job.queries().leaves()) break;
            const std::uint32_t place = leaf * warpLanes + laneInWarp();
            walk.places[0] = place < job.queries().size && job.seeks(place) ? place : noRow;
            walking = anyLane(walk.places[0] != noRow);
            if (walking) walk.begin(job, packet);
        }
        if (anyLane(clock64() > deadline)) {
            tally->lastPaused = launchNumber;
            break;
        }
    }
    saved.walking = walking;
    if (walking) {
        saved.packet = packet;
        saved.walk = walk;
    }
}

template <typename Packet>
void searchWith(Context& context, const typename Packet::Job& job, Pacer& pacer) {
    const DeviceInfo& device = context.device();
    const std::size_t resident = residentBlocks(device, addressOf(searchKernel<Packet>), searchThreads, 0);
    const std::size_t blocks =
        std::min(resident * device.multiprocessors, divideUp(job.queries().leaves(), searchThreads / warpLanes));
    const auto paused = context.allocate<Paused<Packet>>(blocks * searchThreads);
    const auto tally = context.zeros<Tally>(1);
    for (std::uint32_t number = 1;; ++number) {
        launch(context.queue(), Grid{Grid::Striding, blocks, searchThreads}, searchKernel<Packet>, job, paused.data(),
               tally.data(), number);
        const bool finished = context.toHost(tally)[0].lastPaused != number;
        pacer.poll();
        if (finished) return;
    }
}

template <typename Step>
__global__ void stepKernel(const Step step, std::size_t begin, std::size_t end) {
    for (std::size_t item = begin + threadInGrid(); item < end; item += threadsInGrid()) step(item);
}

} // namespace

void runStep(const Queue& queue, const TreeStep& step, std::size_t begin, std::size_t end) {
    launch(queue, end - begin, stepKernel<TreeStep>, step, begin, end);
}

void runStep(const Queue& queue, const ForestStep& step, std::size_t begin, std::size_t end) {
    launch(queue, end - begin, stepKernel<ForestStep>, step, begin, end);
}

void searchInWarps(Context& context, const CoreJob& job, Pacer& pacer) {
    searchWith<CorePacket>(context, job, pacer);
}

void searchInWarps(Context& context, const NearestJob& job, Pacer& pacer) {
    searchWith<NearestPacket>(context, job, pacer);
}

} // namespace lloyd::cuda
