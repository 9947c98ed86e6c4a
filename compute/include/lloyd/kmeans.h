#pragma once

#include <lloyd/common.h>

namespace lloyd {

enum class Seeding {
    KMeansPlusPlus, ///< Greedy k-means++: the best of 2 + floor(ln k) weighted draws for each centroid.
    Random,         ///< k distinct points, drawn by weight.
    Textbook,       ///< k-means++ as Arthur and Vassilvitskii define it: one weighted draw for each centroid.
};

enum class KMeansMetric {
    L2, ///< Euclidean distance.
    /// Spherical k-means. Each row is scaled to length 1, the centroids are unit vectors, and a row takes the one of
    /// the greatest cosine. The inertia is then twice the sum of 1 - cosine. A row of zeros gets the label -1.
    Cosine,
};

struct Options {
    int k = 8; ///< From 1 to 65,535.
    Seeding seeding = Seeding::KMeansPlusPlus;
    /// k rows of starting centroids in the data's units. They take the place of seeding and of restarts.
    std::vector<double> start = {};
    std::uint64_t seed = 0;
    int restarts = 1; ///< How many starts to run. The lowest inertia wins, and the earliest among equals.
    int maxIterations = 300;
    /// Stops once the centroids' summed squared shift is at most this times the mean variance of the columns.
    /// With 0, a run goes on until no label changes.
    double tolerance = 0;
    /// Continues from the best start by adding and removing centroids, to escape a local minimum. Inertia never rises.
    bool refine = false;
    Execution execution = {};
    KMeansMetric metric = KMeansMetric::L2;

    bool operator==(const Options&) const = default;
};

/// A fitted model, which holds all that `predict` needs.
struct Model {
    std::vector<double> centroids; ///< Row-major, in the data's units. As `Options::start` they give the same bits.
    Units units;
    KMeansMetric metric = KMeansMetric::L2;
};

struct Result {
    Model model;
    std::vector<std::int32_t> labels; ///< The nearest centroid of each row; ties go to the lowest index.
    /// The total weight of each cluster. There are fewer than k when the data has fewer than k distinct points.
    std::vector<double> sizes;
    double inertia = 0; ///< The weighted sum of squared distances to the returned centroids.
    int iterations = 0; ///< Includes the pass that found no change.
    bool converged = false;
    std::string backend;            ///< "cuda" or "cpu".
    std::vector<std::string> notes; ///< Sentences that the user should see.
    Timings timings;
};

/// Clusters `data` with Lloyd's algorithm. The same data and options give the same bits on either backend and with any
/// number of threads. Throws `Error` for bad input.
Result fit(const DataView& data, const Options& options, const ProgressCallback& progress = {});

/// The nearest centroid of each row. On the data that `model` was fitted to, these are the labels that `fit` gave.
std::vector<std::int32_t> predict(const DataView& data, const Model& model, const Execution& execution = {},
                                  const ProgressCallback& progress = {});

} // namespace lloyd
