#pragma once

#include "app/cli/report.h"
#include "app/tables/table.h"
#include "compute/cluster/method.h"

namespace lloyd::cli {

/// The milliseconds that a command spent outside the clustering, which times itself.
struct OuterTimings {
    double read = 0;
    double map = 0; ///< Making the map that was clustered, if one was.
    double download = 0;
    double write = 0;
};

/// What every command that clusters says: the JSON keys of a clustering of `n` items, and lines on how the run ended
/// and where its time went. For a `table`, the centroids are taken back to its units.
Report reportOf(const Method& method, const Outcome& outcome, std::size_t n, const PointsInfo& info,
                const Backend& backend, const OuterTimings& outer, const Table* table = nullptr);

/// A table with a line for each cluster, cut short where there are too many to take in. `heading` is not counted.
std::string clusterTable(const std::vector<std::string>& heading, std::size_t clusters,
                         const std::function<std::vector<std::string>(std::size_t)>& cellsOf);

/// A `clusterTable` of each cluster's size and the first few columns of its centroid. `features` may be empty.
std::string centroidTable(const Table& table, std::span<const double> features, std::span<const double> sizes);

/// Adds the key `cluster_names` and a table of them, if the user has named any cluster.
void addClusterNames(Report& report, const std::vector<std::string>& names);

/// A line on how many rows are noise, or nothing if none is.
std::string noiseLine(double rows);

} // namespace lloyd::cli
