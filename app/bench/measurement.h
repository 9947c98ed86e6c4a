#pragma once

#include "app/bench/inputs.h"
#include "compute/cluster/method.h"

namespace lloyd::bench {

/// How many of a matrix's last rows are kept, for another program to check.
constexpr std::size_t keptMatrixRows = 16;

/// The same for the rows whose neighbours are kept.
constexpr std::size_t keptNeighborRows = 1024;

struct Measurement {
    double milliseconds = 0; ///< The time that the row's `Job` defines.
    int runs = 1;
    /// The milliseconds of the median run's first and last pass, from its frames; 0 for a row without `hasPasses`.
    double firstPass = 0, lastPass = 0;
    double inertia = 0;
    std::size_t distinctColors = 0;  ///< For a photo.
    std::size_t peakDeviceBytes = 0; ///< The peak over all runs, including the data.

    /// For a row that `isRatio`: the milliseconds of cv::kmeans, if it ran, or of a single stream.
    double otherMilliseconds = 0;
    double openCvInertia = 0;

    /// In the user's units: the first and the last centroids of a run or, as `result`, the last rows of a matrix. For
    /// a mixture, the models before and after the `comparedSteps`, with a row for each component. For a map, its
    /// places. Of neighbours, the numbers of the last rows' own; of principal components, their directions.
    std::vector<double> start = {}, result = {};

    // The rest are for a row that names a method.
    std::vector<Stage> stages = {};
    double wholeMilliseconds = 0; ///< The whole call, with all that its stages leave out.
    int clusters = 0;
    double noise = 0;
    std::shared_ptr<const Partition> partition = {}; ///< Null for a mixture.
    std::optional<double> comparedObjective = {};    ///< The objective of a mixture's `result`.

    /// Returns the figure to compare with the row's target and goal.
    std::optional<double> figure(const Row& row) const {
        if (!row.isRatio()) return milliseconds;
        return otherMilliseconds > 0 ? std::optional(otherMilliseconds / milliseconds) : std::nullopt;
    }
};

/// Returns the median of several runs after a warm-up. If the warm-up takes several seconds, it is the only run.
Measurement medianOf(const std::function<Measurement()>& run, const Pacer& pacer);

Measurement measure(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
