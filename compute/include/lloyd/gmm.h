#pragma once

#include <lloyd/common.h>

#include <limits>

namespace lloyd {

/// The form of a mixture's covariances, and how an array of them is laid out for k components and d columns.
enum class Covariance {
    Full,      ///< A matrix for each component: k × d × d.
    Diagonal,  ///< A variance for each component and column: k × d.
    Tied,      ///< One matrix that all components share: d × d.
    Spherical, ///< One variance for each component: k.
};

/// Where the first means come from. Each row then joins the nearest, and those groups give the weights and covariances.
enum class MixtureStart {
    KMeans,         ///< The result of k-means.
    KMeansPlusPlus, ///< The rows that k-means++ picks.
    Random,         ///< Distinct rows, drawn by weight. Nearness is then measured in the covariance of all the rows.
    /// k-means first, and then all three in turn. A later start is not kept if more of its components
    /// have collapsed, since their likelihood says nothing of the fit.
    Mixed,
};

struct MixtureOptions {
    int components = 1; ///< From 1 to 65,535.
    Covariance covariance = Covariance::Full;
    MixtureStart start = MixtureStart::Mixed;
    /// A row for each component, in the data's units. They take the place of `start` and of restarts.
    std::vector<double> startMeans = {};
    std::vector<double> startWeights = {}; ///< If given, they replace those of the groups. They must add up to 1.
    /// If given, they replace those of the groups, and are used as they are.
    std::vector<double> startCovariances = {};
    std::vector<double> startPrecisions = {}; ///< The inverses of the covariances, in place of those.
    /// For a start that goes on from an earlier fit: the last of its `lowerBounds`, which the tolerance then counts
    /// from.
    double previousLowerBound = -std::numeric_limits<double>::infinity();
    std::uint64_t seed = 0;
    /// How many starts to run; 0 chooses 1 to 10 by the size of the job. The highest likelihood wins, and the earliest
    /// among equals.
    int restarts = 1;
    int maxIterations = 100;
    double tolerance = 1e-3;      ///< A run stops once the mean log-likelihood changes by less than this.
    double regularization = 1e-6; ///< Added to every variance, in the square of the data's units.
    Execution execution = {};

    bool operator==(const MixtureOptions&) const = default;
};

/// A fitted mixture in the data's units, which holds all that `predict` and `score` need.
struct MixtureModel {
    Covariance covariance = Covariance::Full;
    std::vector<double> weights;
    std::vector<double> means; ///< Row-major.
    std::vector<double> covariances;
    Units units;
};

struct MixtureResult {
    MixtureModel model;
    /// Laid out like the covariances. Each is the upper triangular U for which U Uᵀ is the covariance's inverse.
    std::vector<double> precisionFactors;
    std::vector<std::int32_t> labels; ///< The likeliest component of each row; ties go to the lowest index.
    /// The total weight of the rows that each component labels. There are fewer components than were asked for when
    /// the data has fewer distinct points.
    std::vector<double> sizes;
    double logLikelihood = 0;        ///< The weighted mean over the rows, for the returned model.
    std::vector<double> lowerBounds; ///< The same for the model with which each iteration began.
    std::size_t freeParameters = 0;
    double bic = 0, aic = 0; ///< They count a row of weight w as w rows.
    int iterations = 0;
    bool converged = false;
    std::string backend = {};            ///< "cuda" or "cpu".
    std::vector<std::string> notes = {}; ///< Sentences that the user should see.
    Timings timings = {};
};

struct MixtureScores {
    std::vector<double> logDensities; ///< One for each row.
    std::vector<float> shares;        ///< Row-major: each component's probability for each row.
};

/// Fits a Gaussian mixture by expectation-maximization. The same data and options give the same bits on either backend
/// and with any number of threads. Throws `Error` for bad input.
MixtureResult fit(const DataView& data, const MixtureOptions& options, const ProgressCallback& progress = {});

/// The likeliest component of each row.
std::vector<std::int32_t> predict(const DataView& data, const MixtureModel& model, const Execution& execution = {},
                                  const ProgressCallback& progress = {});

/// Evaluates the mixture at each row, on the CPU. The shares are left empty unless `withShares`.
MixtureScores score(const DataView& data, const MixtureModel& model, bool withShares, int threads = 0,
                    const ProgressCallback& progress = {});

} // namespace lloyd
