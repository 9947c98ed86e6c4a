#pragma once

#include "app/formats/images/image_reader.h"
#include "compute/backend/backend.h"

#include <variant>

// Runs the GPU, the CPU backend and cv::kmeans on the same data from the same start for the same number of updates.

namespace lloyd {

/// The input of a comparison. It shares ownership of the data, so any thread may keep a copy as long as it needs.
struct Contest {
    std::variant<std::shared_ptr<const Dataset>, LoadedImage> data;
    std::vector<float> start; ///< In the engine's units, as in a run's Seed frame.
    int updates = 1;          ///< From 1 to `maxOpenCvUpdates`.
    bool byCosine = false;    ///< The data must then be unit rows.
};

/// cv::kmeans stops after 100 iterations, whatever it is asked for.
constexpr int maxOpenCvUpdates = 100;

struct ContestEntry {
    /// The time from data to labels, both in pageable host memory, so it includes every transfer.
    double milliseconds = 0;
    /// The inertia of the final centroids, recomputed in float64 over all rows or pixels by one code for every entry.
    double inertia = 0;
    /// The number of updates really made, which can be fewer than the contest asked for.
    int updates = 0;
};

/// Call on the thread that owns `backend`.
ContestEntry runOnBackend(const Contest& contest, Backend& backend, Pacer& pacer);

/// cv::kmeans itself cannot be cancelled or polled, so call this on a thread that nothing waits for. Throws an `Error`
/// where OpenCV cannot take the data.
///
/// Only the call to cv::kmeans is timed, on as many threads as the CPU backend has. Its float rows and the start's
/// labels are prepared outside that time, and it does not label the points again after its last update, so its time
/// covers two assignment passes fewer than a backend's.
ContestEntry runOnOpenCv(const Contest& contest, Pacer& pacer);

/// Returns a description such as "OpenCV 4.6.0, 2 threads".
std::string openCvDescription();

} // namespace lloyd
