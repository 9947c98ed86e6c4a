#include "compute/methods/kmeans/run_memory.h"

#include "compute/core/labels.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"

#include <algorithm>

namespace lloyd {

void requireRunMemory(const PointsInfo& info, int k, bool onGpu) {
    // The start, the last two, the copy that detects cycles, and the backend's.
    constexpr std::size_t centroidCopies = 5;
    const std::size_t clusters = std::min<std::size_t>(k, info.rows);
    // There are two copies of the cluster sums, and the CPU backend adds a buffer of changes for each thread.
    const std::size_t sumCopies = onGpu ? 2 : 2 + threadCount();
    const std::size_t perCluster =
        sumCopies * wordsPerCluster(static_cast<int>(info.columns), info.words) * sizeof(std::int64_t) +
        centroidCopies * info.columns * sizeof(float);
    const std::size_t perRow = bytesPerLabel(k) + (onGpu ? 0 : sizeof(float));
    requireHostMemory(static_cast<double>(clusters * perCluster + info.rows * perRow),
                      counted(clusters, "cluster") + " of " + counted(info.rows, "row") + " in " +
                          counted(info.columns, "column"));
}

} // namespace lloyd
