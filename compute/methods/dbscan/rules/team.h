#pragma once

#include "compute/methods/dbscan/rules/scan_job.h"
#include "compute/neighbors/search/rules/shared_words.h"

// A pass is written once, for a *team* that works on the 32 lanes of a leaf together: a warp on the GPU, and one thread
// with its vector registers on the CPU. All of a team takes the same branches. Each backend's `Team` has:
//
//   Lanes<T>                           a value for each lane, of which code for one lane may use only its own
//   each(mask, f)                      calls f(lane) for the lanes of the mask
//   ballot(mask, f)                    the lanes of the mask for which f(lane) holds
//   reduce(mask, zero, combine, f)     combines the integers f(lane) of the lanes of the mask
//   once(f)                            calls f() once, and gives its integer to the whole team
//   valueOf(lanes, lane)               one lane's integer
//   equalTo(lanes, value)              the lanes whose integer is the value
//   near(tree, walk, node)             the active lanes that reach into the node's box
//   around(tree, walk, node)           the active lanes that reach all of the node's box
//   neighbors(tree, walk, leaf, mask, hits)   sets `hits` of the mask's lanes to their neighbours in the leaf
//
// Distances to a box are summed like those between rows. Rounding is monotonic, so they are true bounds of those.

#ifdef __CUDACC__
#define LLOYD_TEAM __device__ __forceinline__
#else
#define LLOYD_TEAM inline
#endif

namespace lloyd::dbscan {

constexpr std::uint32_t leafRows = KdTree::leafRows;
constexpr std::uint32_t allLanes = 0xffffffff;

template <typename Team, typename T>
using LanesOf = Team::template Lanes<T>;

/// A leaf on its way through the tree. It starts at itself and works outwards, so that near rows come first.
template <typename Team>
struct LeafWalk {
    std::uint32_t ownLeaf;
    std::uint32_t active; ///< The lanes that still search. The walk is over when there are none.
    TreeWalk path;
    LanesOf<Team, float> reach; ///< The greatest squared distance that each lane looks for.

    LLOYD_TEAM void start(const ScanJob& job, std::uint32_t leaf, std::uint32_t lanes) {
        ownLeaf = leaf;
        active = lanes;
        path = {job.tree.firstLeaf + leaf, job.tree.firstLeaf - 1};
        Team::each(allLanes, [&](int lane) { reach[lane] = job.rule.limit; });
    }

    LLOYD_TEAM void skip() {
        if (!path.skip()) active = 0;
    }

    LLOYD_TEAM std::uint32_t place(int lane) const { return ownLeaf * leafRows + lane; }
};

LLOYD_TEAM int firstLane(std::uint32_t mask) {
#ifdef __CUDACC__
    return __ffs(static_cast<int>(mask)) - 1;
#else
    return __builtin_ctz(mask);
#endif
}

LLOYD_TEAM int countLanes(std::uint32_t mask) {
#ifdef __CUDACC__
    return __popc(mask);
#else
    return __builtin_popcount(mask);
#endif
}

/// The lanes of a leaf that hold rows.
LLOYD_TEAM std::uint32_t filledLanes(const KdTree& tree, std::uint32_t leaf) {
    const std::uint32_t rows = tree.size - leaf * leafRows;
    return rows >= leafRows ? allLanes : (1U << rows) - 1;
}

/// Atomic operations that order no other memory. Each returns the value that the word had.
namespace atomic {

#ifdef __CUDACC__
LLOYD_TEAM std::uint32_t add(std::uint32_t* word, std::uint32_t amount) {
    return atomicAdd(word, amount);
}
LLOYD_TEAM std::uint64_t add(std::uint64_t* word, std::uint64_t amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(word), static_cast<unsigned long long>(amount));
}
LLOYD_TEAM std::uint32_t setBits(std::uint32_t* word, std::uint32_t bits) {
    return atomicOr(word, bits);
}
LLOYD_TEAM std::uint32_t clearBits(std::uint32_t* word, std::uint32_t bits) {
    return atomicAnd(word, ~bits);
}
LLOYD_TEAM std::uint32_t replace(std::uint32_t* word, std::uint32_t expected, std::uint32_t value) {
    return atomicCAS(word, expected, value);
}
#else
template <typename T>
T add(T* word, T amount) {
    return __atomic_fetch_add(word, amount, __ATOMIC_RELAXED);
}
template <typename T>
T setBits(T* word, T bits) {
    return __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
}
template <typename T>
T clearBits(T* word, T bits) {
    return __atomic_fetch_and(word, ~bits, __ATOMIC_RELAXED);
}
template <typename T>
T replace(T* word, T expected, T value) {
    __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
}
#endif

} // namespace atomic
} // namespace lloyd::dbscan
