#include "compute/methods/agglomerative/cuda/ward_kernels.h"

#include "compute/cuda/device/launch.cuh"
#include "compute/methods/agglomerative/rules/ward_query.h"

namespace lloyd::agglomerative {
namespace {

using namespace cuda;

constexpr int groupSize = WardTree::groupSize;
static_assert(groupSize == warpLanes && packetSize == 8);

constexpr int searchThreads = 64;

/// A search with fewer packets than this for each multiprocessor shares each packet among several warps.
constexpr std::size_t warpsPerMultiprocessor = 128, mostParts = 128;

__global__ void takeKernel(const WardTree tree, const WardTree from, const std::uint32_t* sources) {
    for (std::size_t i = threadInGrid(); i < std::size_t{tree.slots} * tree.width(); i += threadsInGrid()) {
        const std::size_t slot = i / tree.width();
        tree.take(slot, static_cast<int>(i % tree.width()), from, sources ? sources[slot] : slot);
    }
}

__global__ void mergeKernel(const WardTree tree, const MergingPair* pairs, std::size_t count) {
    for (std::size_t i = threadInGrid(); i < count * tree.width(); i += threadsInGrid())
        tree.merge(pairs[i / tree.width()], static_cast<int>(i % tree.width()));
}

/// Refits the nodes above both slots of `count` / 2 pairs or, without `pairs`, the first `count` nodes. Threads that
/// meet the same node write the same values.
__global__ void refitKernel(const WardTree tree, int level, const MergingPair* pairs, std::size_t count) {
    for (std::size_t i = threadInGrid(); i < count * tree.width(); i += threadsInGrid()) {
        std::size_t node = i / tree.width();
        if (pairs) node = (node % 2 == 0 ? pairs[node / 2].kept : pairs[node / 2].gone) >> WardTree::groupBits * level;
        tree.refit(level, node, static_cast<int>(i % tree.width()));
    }
}

void refit(const Queue& queue, const WardTree& tree, const MergingPair* pairs, std::size_t count) {
    for (int level = 1; level <= tree.top; ++level) {
        const bool all = !pairs || 2 * count >= tree.nodes(level);
        const std::size_t nodes = all ? tree.nodes(level) : 2 * count;
        launch(queue, nodes * tree.width(), refitKernel, tree, level, all ? nullptr : pairs, nodes);
    }
}

/// The slot of a query. The spare queries of the last packet repeat the last slot.
__device__ std::uint32_t slotOf(const WardBatch& batch, std::size_t query) {
    return batch.slots[min(query, batch.count - 1)];
}

/// Copies each packet's coordinates to one place, column by column.
__global__ void gatherKernel(const WardTree tree, const WardBatch batch) {
    const std::size_t each = static_cast<std::size_t>(tree.columns) * packetSize;
    for (std::size_t i = threadInGrid(); i < divideUp(batch.count, packetSize) * each; i += threadsInGrid())
        batch.coordinates[i] = tree.rounded(slotOf(batch, i / each * packetSize + i % packetSize),
                                            static_cast<int>(i % each / packetSize));
}

/// How the tree is shared among the warps of one packet: by the nodes of level 2, and within those by the nodes of
/// level 1.
struct Sharing {
    std::uint32_t outer, inner;

    __host__ __device__ std::uint32_t parts() const { return outer * inner; }
};

/// The packet of `walkOutwards`, run by one warp. Each lane has one node of a group and its sums for all the queries.
/// Lane q also holds query q.
class WarpPacket {
public:
    __device__ WarpPacket(const WardTree& tree, const float* coordinates, WardQuery query, Sharing sharing,
                          std::uint32_t part)
        : m_tree(tree),
          m_coordinates(reinterpret_cast<const float4*>(coordinates)),
          m_query(query),
          m_sharing(sharing),
          m_outerPart(part % sharing.outer),
          m_innerPart(part / sharing.outer) {
        shareLimits();
    }

    __device__ const WardQuery& query() const { return m_query; }

    __device__ std::uint32_t reachable(int level, std::uint32_t group) const {
        if (level == 1 && group % m_sharing.outer != m_outerPart) return 0;
        const float* lows = m_tree.lows(level, group) + laneInWarp();
        const float* highs = m_tree.highs(level, group) + laneInWarp();
        float sums[packetSize] = {};
#pragma unroll 4
        for (int j = 0; j < m_tree.columns; ++j) {
            const float low = __ldg(lows + j * groupSize), high = __ldg(highs + j * groupSize);
            addSquares(sums, j, [=](float own) { return fminf(fmaxf(own, low), high); });
        }
        const bool mine = level > 1 || laneInWarp() % m_sharing.inner == m_innerPart;
        return __ballot_sync(wholeWarp, mine && anyAdmits(sums, __ldg(highs + m_tree.columns * groupSize)));
    }

    __device__ void scan(std::uint32_t group) {
        const float* values = m_tree.lows(0, group) + laneInWarp();
        const float lightness = __ldg(values + m_tree.columns * groupSize);
        float sums[packetSize] = {};
#pragma unroll 8
        for (int j = 0; j < m_tree.columns; ++j) {
            const float theirs = __ldg(values + j * groupSize);
            addSquares(sums, j, [=](float) { return theirs; });
        }
        while (__any_sync(wholeWarp, anyAdmits(sums, lightness))) considerBest(group, sums, lightness);
    }

private:
    template <typename Nearest>
    __device__ void addSquares(float (&sums)[packetSize], int column, Nearest nearest) const {
        const float4 a = __ldg(m_coordinates + 2 * column), b = __ldg(m_coordinates + 2 * column + 1);
        const float own[packetSize] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
#pragma unroll
        for (int q = 0; q < packetSize; ++q) {
            const float difference = nearest(own[q]) - own[q];
            sums[q] = fmaf(difference, difference, sums[q]);
        }
    }

    __device__ bool admits(int q, float square, float lightness) const {
        return square <= fmaf(m_scales[q], lightness, m_bases[q]);
    }

    __device__ bool anyAdmits(const float (&sums)[packetSize], float lightness) const {
        bool any = false;
#pragma unroll
        for (int q = 0; q < packetSize; ++q) any |= admits(q, sums[q], lightness);
        return any;
    }

    /// Lets each query consider the most promising slot that it admits, and strikes that one off its sums.
    __device__ void considerBest(std::uint32_t group, float (&sums)[packetSize], float lightness) {
        constexpr unsigned none = ~0U, laneBits = warpLanes - 1;
        unsigned chosen = none;
#pragma unroll
        for (int q = 0; q < packetSize; ++q) {
            const bool open = admits(q, sums[q], lightness);
            if (!__any_sync(wholeWarp, open)) continue;
            const float cost = __fdividef(sums[q], lightness + __shfl_sync(wholeWarp, m_query.lightness, q));
            const unsigned key = open ? (__float_as_uint(cost) & ~laneBits) | laneInWarp() : none;
            const unsigned least = warpMin(key);
            if (key == least) sums[q] = NAN;
            if (laneInWarp() == q) chosen = least;
        }
        if (chosen != none) m_query.consider(m_tree, group * groupSize + (chosen & laneBits));
        shareLimits();
    }

    __device__ void shareLimits() {
#pragma unroll
        for (int q = 0; q < packetSize; ++q) {
            m_scales[q] = __shfl_sync(wholeWarp, m_query.scale, q);
            m_bases[q] = __shfl_sync(wholeWarp, m_query.base, q);
        }
    }

    const WardTree& m_tree;
    const float4* m_coordinates;
    WardQuery m_query;
    Sharing m_sharing;
    std::uint32_t m_outerPart, m_innerPart;
    float m_scales[packetSize], m_bases[packetSize];
};

/// Each layer of the grid searches one part of the tree, and writes `batch.count` candidates to `found`.
__global__ void __launch_bounds__(searchThreads)
    searchKernel(const __grid_constant__ WardTree tree, const WardBatch batch, Sharing sharing, Candidate* found) {
    const std::size_t first = threadInGrid() / warpLanes * packetSize, own = first + laneInWarp() % packetSize;
    if (first >= batch.count) return;
    WarpPacket packet(tree, batch.coordinates + first * tree.columns, WardQuery::of(tree, slotOf(batch, own)), sharing,
                      blockIdx.y);
    std::uint32_t home = noSlot;
#pragma unroll 1
    for (int q = packetSize - 1; q >= 0; --q) {
        const std::uint32_t group = __shfl_sync(wholeWarp, packet.query().slot, q) / groupSize;
        if (group != home) packet.scan(home = group);
    }
    walkOutwards(tree, home, packet);
    if (laneInWarp() < packetSize && own < batch.count) found[blockIdx.y * batch.count + own] = packet.query().best;
}

__global__ void chooseKernel(const std::uint64_t* tags, const WardBatch batch, std::uint32_t parts) {
    for (std::size_t query = threadInGrid(); query < batch.count; query += threadsInGrid()) {
        Candidate best;
#pragma unroll 8
        for (std::uint32_t part = 0; part < parts; ++part) {
            const Candidate candidate = batch.partial[part * batch.count + query];
            if (candidate.slot != best.slot && isBetter(candidate, best, batch.slots[query], tags)) best = candidate;
        }
        batch.partners[query] = best;
    }
}

} // namespace

void fillWardTree(const Queue& queue, const WardTree& tree, const WardTree& from, const std::uint32_t* sources) {
    launch(queue, std::size_t{tree.slots} * tree.width(), takeKernel, tree, from, sources);
    refit(queue, tree, nullptr, 0);
}

void mergeInWardTree(const Queue& queue, const WardTree& tree, const MergingPair* pairs, std::size_t count) {
    launch(queue, count * tree.width(), mergeKernel, tree, pairs, count);
    refit(queue, tree, pairs, count);
}

std::size_t partialCandidates(const DeviceInfo& device) {
    return warpsPerMultiprocessor * device.multiprocessors * packetSize;
}

void searchWardTree(const Queue& queue, const WardTree& tree, const WardBatch& batch) {
    const std::size_t packets = divideUp(batch.count, packetSize);
    launch(queue, packets * packetSize * tree.columns, gatherKernel, tree, batch);
    const std::size_t wanted =
        std::clamp<std::size_t>(partialCandidates(*queue.device) / packetSize / packets, 1, mostParts);
    const std::size_t outer = std::min(wanted, tree.nodes(2)), inner = std::min<std::size_t>(wanted / outer, 8);
    const Sharing sharing{static_cast<std::uint32_t>(outer), static_cast<std::uint32_t>(inner)};
    const bool shared = sharing.parts() > 1;
    launch(queue, Grid{Grid::Queued, divideUp(packets * warpLanes, searchThreads), searchThreads, 0, sharing.parts()},
           searchKernel, tree, batch, sharing, shared ? batch.partial : batch.partners);
    if (shared) launch(queue, batch.count, chooseKernel, tree.tags, batch, sharing.parts());
}

} // namespace lloyd::agglomerative
