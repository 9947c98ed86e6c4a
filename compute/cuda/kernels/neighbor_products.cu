#include "compute/cuda/kernels/neighbor_lists.h"

#include "compute/cuda/kernels/half_products.cuh"

namespace lloyd::cuda {
namespace {

using Products = HalfProducts<2, 4>;
static_assert(Products::tileRows == NeighborLists::tileRows);

constexpr unsigned groupRows = HalfRows::groupRows;
static_assert(NeighborLists::mostPlaces * groupRows <= std::size_t{1} << 32);

/// A target that reached a query's floor.
struct alignas(8) Hit {
    float score;
    unsigned where; ///< Its place within the launch × `groupRows` + the query within the warp's group.
};

/// Collects a warp's hits in shared memory. Adding one to a list takes a round trip to global memory, for which the
/// whole block would wait at its next barrier, so the lanes add many at once. All lanes must call each function.
class HitQueue {
public:
    __device__ explicit HitQueue(Hit* slots) : m_slots(slots) {}

    __device__ bool hasRoomFor(unsigned lanes) const { return m_size + __popc(lanes) <= warpLanes; }

    /// Takes the `hit` of each of `lanes`.
    __device__ void push(unsigned lanes, Hit hit) {
        const unsigned own = 1U << laneInWarp();
        if (lanes & own) m_slots[m_size + __popc(lanes & (own - 1))] = hit;
        m_size += __popc(lanes);
    }

    __device__ void flush(const NeighborLists& lists, unsigned firstQuery, unsigned firstPlace) {
        __syncwarp();
        if (laneInWarp() < m_size) {
            const Hit hit = m_slots[laneInWarp()];
            const std::size_t query = firstQuery + hit.where % groupRows;
            if (const unsigned index = atomicAdd(lists.sizes + query, 1); index < lists.capacity)
                lists.entries[query * lists.capacity + index] =
                    rankOf(hit.score, firstPlace + hit.where / groupRows, Metric::Dot);
        }
        __syncwarp();
        m_size = 0;
    }

private:
    Hit* m_slots;
    int m_size = 0;
};

/// `values[index]`, without moving them out of their registers.
__device__ float pick(const float (&values)[LaneProducts::rights], int index) {
    float picked = values[0];
#pragma unroll
    for (int j = 1; j < LaneProducts::rights; ++j) picked = index == j ? values[j] : picked;
    return picked;
}

/// A block takes one tile of queries, and each layer of blocks `layerPlaces` of the places [begin, end).
__global__ void __launch_bounds__(Products::threads, Products::blocksEach)
    listKernel(const NeighborLists lists, const Targets targets, unsigned begin, unsigned end, unsigned layerPlaces) {
    extern __shared__ uint4 stages[];
    __shared__ Hit slots[Products::threads];
    const unsigned first = begin + blockIdx.y * layerPlaces, places = min(layerPlaces, end - first);
    const unsigned firstQuery = blockIdx.x * Products::tileRows + Products::leftGroup() * groupRows;
    Products products(lists.halves, static_cast<int>(gridDim.x), targets.halves.from(first),
                      static_cast<int>(places / Products::panelRows), stages);
    HitQueue hits(slots + threadIdx.x / warpLanes * warpLanes);
    float floors[LaneProducts::lefts];
#pragma unroll
    for (int i = 0; i < LaneProducts::lefts; ++i) floors[i] = lists.floors[firstQuery + LaneProducts::leftRow(i)];

    unsigned place = Products::rightGroup() * groupRows;
    for (LaneProducts::Starts starts(targets.starts + first + place); place < places; place += Products::panelRows) {
        LaneProducts scores(starts);
        products.addNext(scores);
        starts = LaneProducts::Starts(targets.starts + first + min(place + Products::panelRows, places - groupRows));

        unsigned ownRows = 0;
#pragma unroll
        for (int i = 0; i < LaneProducts::lefts; ++i) ownRows |= (scores.greatest(i) >= floors[i] ? 1U : 0U) << i;
        if (!__any_sync(wholeWarp, ownRows != 0)) continue;
#pragma unroll
        for (int i = 0; i < LaneProducts::lefts; ++i) {
            if (!__any_sync(wholeWarp, ownRows >> i & 1)) continue;
            unsigned left = scores.reaching(i, floors[i]);
            for (unsigned lanes = 0; (lanes = __ballot_sync(wholeWarp, left != 0)) != 0; left &= left - 1) {
                if (!hits.hasRoomFor(lanes)) hits.flush(lists, firstQuery, first);
                const int j = __ffs(static_cast<int>(left)) - 1;
                hits.push(lanes, {pick(scores.values[i], j),
                                  (place + LaneProducts::rightRow(j)) * groupRows + LaneProducts::leftRow(i)});
            }
        }
    }
    hits.flush(lists, firstQuery, first);
}

} // namespace

void listTargets(const Queue& queue, const NeighborLists& lists, const Targets& targets, std::size_t begin,
                 std::size_t end) {
    const std::size_t tiles = divideUp(lists.rows, Products::tileRows);
    const std::size_t layers = std::max<std::size_t>(1, Products::blocksEach * queue.device->multiprocessors / tiles);
    const std::size_t layerPlaces = roundUp(divideUp(end - begin, layers), HalfRows::alignment);
    launch(queue,
           Grid{Grid::Queued, tiles, Products::threads, Products::sharedBytes, divideUp(end - begin, layerPlaces)},
           listKernel, lists, targets, static_cast<unsigned>(begin), static_cast<unsigned>(end),
           static_cast<unsigned>(layerPlaces));
}

} // namespace lloyd::cuda
