#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/methods/dbscan/rules/scan_job.h"

namespace lloyd::cuda {

/// The state of a pass that takes several launches.
struct DbscanProgress {
    std::uint32_t taken;   ///< The items that warps have taken. It may exceed their number.
    std::uint32_t stopped; ///< The last launch in which a warp ran out of time.
};

struct DbscanLaunch {
    std::uint32_t items;
    std::uint32_t number;     ///< From 1, within the pass.
    DbscanProgress* progress; ///< It must be zeros before the first launch.
    void* pausedWalks;        ///< Scratch memory of `pausedWalkBytes`.
};

/// Whether a pass walks the tree, so that the time of an item is not known beforehand.
constexpr bool walksTree(dbscan::Pass pass) {
    using enum dbscan::Pass;
    return pass == FindCores || pass == LinkCores || pass == JoinBorders || pass == SpreadWave;
}

std::size_t pausedWalkBytes(const DeviceInfo& device, std::uint32_t items);

/// Queues a pass of DBSCAN that walks the tree. It stops after about 10 ms, and the next launch goes on from there.
void launchWalkingPass(const Queue& queue, dbscan::Pass pass, const dbscan::ScanJob& job, const DbscanLaunch& next);

/// Queues some items of any other pass.
void launchPlainPass(const Queue& queue, dbscan::Pass pass, const dbscan::ScanJob& job, RowRange items);

} // namespace lloyd::cuda
