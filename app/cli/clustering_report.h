#pragma once

#include "app/cli/report.h"
#include "compute/kmeans/clustering.h"

namespace lloyd::cli {

/// A command's milliseconds around those that the clustering measured itself.
struct OuterTimings {
    double read = 0;
    double download = 0;
    double write = 0;
};

/// What every command that clusters says: the JSON keys of a clustering of `n` items, and lines on how the run ended
/// and where its time went.
Report reportOf(const Clustering& clustering, std::size_t n, const PointsInfo& info, const Backend& backend,
                const OuterTimings& outer);

/// A table with a line for each cluster, cut short where there are too many to take in. `heading` is not counted.
std::string clusterTable(const std::vector<std::string>& heading, std::size_t clusters,
                         const std::function<std::vector<std::string>(std::size_t)>& cellsOf);

} // namespace lloyd::cli
