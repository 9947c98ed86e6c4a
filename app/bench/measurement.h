#pragma once

#include "app/bench/bench_rows.h"
#include "app/compare/comparison.h"

namespace lloyd::bench {

/// The median of several runs after a warm-up. A warm-up of several seconds is itself the only run.
struct Measurement {
    double milliseconds = 0; ///< As the row's `Job` says.
    int runs = 1;
    /// The first and the last assignment pass of that run, as its frames record them; 0 for a row without `hasPasses`.
    double firstPass = 0, lastPass = 0;
    double inertia = 0;
    std::size_t distinctColors = 0; ///< For a photo.

    /// For `Job::VersusOpenCv`: the milliseconds an iteration of cv::kmeans, and the inertia that it came to.
    double openCvMilliseconds = 0, openCvInertia = 0;

    /// What a row's target and goal are compared with.
    double figure(const Row& row) const {
        return row.job == Job::VersusOpenCv ? openCvMilliseconds / milliseconds : milliseconds;
    }
};

/// Blobs have variance 5 on every axis, and are as many as k. Iterations start from the first k points. Times are of
/// the whole call to `cluster`, with its frames being kept. `photo` is as for `photoOfSize`.
Measurement measure(const Row& row, Backend& backend, const std::optional<LoadedImage>& photo, std::uint64_t seed,
                    Pacer& pacer);

} // namespace lloyd::bench
