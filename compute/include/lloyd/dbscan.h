#pragma once

#include <lloyd/common.h>

namespace lloyd {

struct DbscanOptions {
    /// Rows at most this far apart are neighbours. It is in the data's units; 0 chooses it from the data.
    double eps = 0;
    /// A row is a core row if its neighbours, itself included, weigh at least this much.
    int minSamples = 5;
    Execution execution = {};

    bool operator==(const DbscanOptions&) const = default;
};

/// A fitted model, which holds all that `predict` needs.
struct DbscanModel {
    std::vector<double> cores;        ///< The core rows, row-major. They are scikit-learn's `components_`.
    std::vector<std::int32_t> labels; ///< The cluster of each core row.
    Units units;
    float limit = 0; ///< The greatest squared distance between neighbours, in `units`.
};

struct DbscanResult {
    DbscanModel model;
    /// The cluster of each row, or -1 for noise. Clusters are numbered by their first row. A border row joins its
    /// nearest core row, and the earliest among equals.
    std::vector<std::int32_t> labels;
    std::vector<std::size_t> coreRows; ///< In ascending order. They are scikit-learn's `core_sample_indices_`.
    std::vector<double> sizes;         ///< The total weight of each cluster.
    double noise = 0;                  ///< The total weight of the rows in no cluster.
    double eps = 0;                    ///< The value that was given or chosen. As an option it gives the same result.
    std::string backend;               ///< "cuda" or "cpu".
    std::vector<std::string> notes;    ///< Sentences that the user should see.
    Timings timings;
};

/// Clusters `data` with DBSCAN. The same data and options give the same bits on either backend and with any number of
/// threads. Throws `Error` for bad input, and if there would be more than 65,535 clusters.
DbscanResult fit(const DataView& data, const DbscanOptions& options, const ProgressCallback& progress = {});

/// The cluster of each row's nearest core row within eps, or -1. On the data that `model` was fitted to, these are the
/// labels that `fit` gave.
std::vector<std::int32_t> predict(const DataView& data, const DbscanModel& model, const Execution& execution = {},
                                  const ProgressCallback& progress = {});

} // namespace lloyd
