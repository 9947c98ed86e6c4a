#include "compute/methods/dbscan/cuda/passes.h"

#include "compute/cuda/point_store.h"
#include "compute/methods/dbscan/cuda/kernels.h"

namespace lloyd::cuda {

void runDbscanPass(const Points& points, dbscan::Pass pass, const dbscan::ScanJob& job, std::uint32_t items,
                   Pacer& pacer) {
    Context& context = *points.onDevice()->context;
    const auto range = context.profile("dbscan");
    if (!walksTree(pass)) {
        constexpr double costOfLeaf = 1000 * KdTree::leafRows;
        return context.forRanges(items, context.itemsPerLaunch(costOfLeaf), pacer,
                                 [&](RowRange some) { launchPlainPass(context.queue(), pass, job, some); });
    }
    const auto progress = context.zeros<DbscanProgress>(1);
    const auto paused = context.allocate<std::byte>(pausedWalkBytes(context.device(), items));
    for (std::uint32_t number = 1;; ++number) {
        launchWalkingPass(context.queue(), pass, job, {items, number, progress.data(), paused.data()});
        const DbscanProgress reached = context.toHost(progress).front();
        pacer.report(Phase::Iterations, std::min(1.0, static_cast<double>(reached.taken) / items));
        if (reached.stopped < number) return;
    }
}

} // namespace lloyd::cuda
