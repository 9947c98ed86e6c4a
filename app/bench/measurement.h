#pragma once

#include "app/bench/inputs.h"
#include "compute/backend/backend.h"

namespace lloyd::bench {

/// How many of a matrix's last rows are kept, for another program to check.
constexpr std::size_t keptMatrixRows = 16;

struct Measurement {
    double milliseconds = 0; ///< As the row's `Job` says.
    int runs = 1;
    /// The first and the last assignment pass of that run, as its frames record them; 0 for a row without `hasPasses`.
    double firstPass = 0, lastPass = 0;
    double inertia = 0;
    std::size_t distinctColors = 0;  ///< For a photo.
    std::size_t peakDeviceBytes = 0; ///< Of all the runs, with the data.

    /// Where the row `isRatio`: the milliseconds of cv::kmeans, if it ran, or of one stream.
    double otherMilliseconds = 0;
    double openCvInertia = 0;

    /// In the user's units: the first and the last centroids of a run or, as `result`, the last rows of a matrix.
    std::vector<double> start = {}, result = {};

    /// What a row's target and goal are compared with.
    std::optional<double> figure(const Row& row) const {
        if (!row.isRatio()) return milliseconds;
        return otherMilliseconds > 0 ? std::optional(otherMilliseconds / milliseconds) : std::nullopt;
    }
};

/// The median of several runs after a warm-up. A warm-up of several seconds is itself the only run.
Measurement medianOf(const std::function<Measurement()>& run, const Pacer& pacer);

Measurement measure(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
