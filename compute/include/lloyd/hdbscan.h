#pragma once

#include <lloyd/common.h>

namespace lloyd {

/// Which branches of the condensed tree become clusters.
enum class ClusterSelection {
    ExcessOfMass, ///< Those that together hold the most rows over the widest range of densities.
    Leaf,         ///< Those that do not split any further.
};

/// The options mean what they mean in scikit-learn's HDBSCAN. A row of weight w counts as w equal rows.
struct HdbscanOptions {
    int minClusterSize = 0; ///< At least 2, or 0 to choose it from the data.
    /// A row's core distance is that to its `minSamples`-th nearest row, itself included. With 0 it equals
    /// `minClusterSize` if that is given, and is otherwise chosen from the data.
    int minSamples = 0;
    ClusterSelection selection = ClusterSelection::ExcessOfMass;
    bool allowSingleCluster = false;
    double selectionEpsilon = 0; ///< Clusters that part at less than this distance stay together.
    /// Above 0, it takes the place of the selection: the clusters are the groups of at least `minClusterSize` rows that
    /// edges shorter than this join, as in scikit-learn's `dbscan_clustering`.
    double cutDistance = 0;
    Execution execution = {};

    bool operator==(const HdbscanOptions&) const = default;
};

struct HdbscanResult {
    std::vector<std::int32_t> labels; ///< -1 for noise. Clusters are numbered from the largest down.
    std::vector<float> strengths;     ///< From 0 to 1, and 0 for noise: scikit-learn's `probabilities_`.
    std::vector<double> sizes;        ///< The total weight of each cluster.
    double noise = 0;                 ///< The total weight of the rows in no cluster.
    int minClusterSize = 0; ///< The value that was used, as is `minSamples`. As options they give the same bits.
    int minSamples = 0;
    std::string backend;            ///< "cuda" or "cpu".
    std::vector<std::string> notes; ///< Sentences that the user should see.
    Timings timings;
};

/// Clusters `data` by HDBSCAN, exactly. The same data and options give the same bits on either backend and with any
/// number of threads. Throws `Error` for bad input, and for a result of more than 65,535 clusters.
HdbscanResult fit(const DataView& data, const HdbscanOptions& options, const ProgressCallback& progress = {});

} // namespace lloyd
