#pragma once

#include <lloyd/common.h>

#include <array>

namespace lloyd {

/// How the distance between two clusters follows from the Euclidean distances between their rows.
enum class Linkage {
    Ward,     ///< The square root of twice the rise in the sum of squares that merging them would cause.
    Single,   ///< The least distance.
    Complete, ///< The greatest distance. It takes at most `mostRowsForAllPairs` distinct rows.
    Average,  ///< The mean distance. It has the same limit.
};

/// Complete and average linkage keep the distance between every two distinct rows, which takes 3.6 GB at this limit.
constexpr std::size_t mostRowsForAllPairs = 30'000;

struct AgglomerativeOptions {
    int k = 2; ///< Where the hierarchy is cut: from 1 to 65,535 clusters.
    Linkage linkage = Linkage::Ward;
    Execution execution = {};
    /// Takes the place of `k`: clusters that are at least this far apart are not merged. Equal rows always are.
    std::optional<double> threshold = {};

    bool operator==(const AgglomerativeOptions&) const = default;
};

struct AgglomerativeResult {
    /// The cluster of each row. With one cluster fewer, the one with the highest label joins another, and all other
    /// rows keep their labels.
    std::vector<std::int32_t> labels;
    /// The total weight of each cluster. There are fewer than k when the data has fewer than k distinct rows.
    std::vector<double> sizes;

    /// The two nodes of each of the n - 1 merges, in order, as in scikit-learn's `children_`: a node below n is that
    /// row, and merge i makes the node n + i.
    std::vector<std::array<std::int64_t, 2>> children;
    std::vector<double> distances; ///< The height of each merge, in the data's units. It never falls.
    std::vector<double> counts;    ///< The total weight of each merge's rows: the last column of SciPy's `linkage`.

    std::string backend;            ///< "cuda" or "cpu".
    std::vector<std::string> notes; ///< Sentences that the user should see.
    Timings timings;
};

/// Merges the two nearest clusters until one is left, and cuts that hierarchy into k clusters. A weight counts as so
/// many copies of its row, and a row of no weight joins the nearest other row at height 0. The same data and options
/// give the same bits on either backend and with any number of threads. Throws `Error` for bad input.
AgglomerativeResult fit(const DataView& data, const AgglomerativeOptions& options,
                        const ProgressCallback& progress = {});

} // namespace lloyd
