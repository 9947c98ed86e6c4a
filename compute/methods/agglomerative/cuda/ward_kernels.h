#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/agglomerative/rules/ward_tree.h"

namespace lloyd::agglomerative {

/// Fills `tree` with the clusters that `from` has in the slots `sources`, or in the same slots if that is null. The two
/// trees may be the same. `tree.bounds` must be all NaN.
void fillWardTree(const cuda::Queue& queue, const WardTree& tree, const WardTree& from, const std::uint32_t* sources);

void mergeInWardTree(const cuda::Queue& queue, const WardTree& tree, const MergingPair* pairs, std::size_t count);

/// The clusters that one launch searches for, and its scratch memory.
struct WardBatch {
    const std::uint32_t* slots;
    std::size_t count;
    Candidate* partners;
    float* coordinates; ///< Room for the columns of `count` clusters, rounded up to whole packets.
    Candidate* partial; ///< Room for `partialCandidates`.
};

std::size_t partialCandidates(const cuda::DeviceInfo& device);

void searchWardTree(const cuda::Queue& queue, const WardTree& tree, const WardBatch& batch);

} // namespace lloyd::agglomerative
