#pragma once

#include <lloyd/distances.h>

#include <QSize>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lloyd::bench {

/// Every row that `hasPasses` makes exactly this many updates.
constexpr int updates = 20;

enum class Job {
    Iterations,      ///< Milliseconds an iteration, on points that are on the backend already.
    Photo,           ///< Milliseconds from pixels in host memory to labels there, from a random start.
    Preview,         ///< Milliseconds from a photo on the backend to the labels of its default palette on the host.
    Seeding,         ///< Milliseconds for k-means++.
    VersusOpenCv,    ///< As `Iterations`, and how many times longer cv::kmeans takes.
    Distances,       ///< Milliseconds for a table's matrix with itself, from and to the backend's memory.
    DistancesToHost, ///< The same, to pinned host memory.
    Streams,         ///< How many times longer the default experiment with streams takes on one stream.
};

enum class Input {
    Blobs,  ///< As many as k, of variance 5 on every axis.
    Noise,  ///< Uniform.
    Bytes,  ///< Uniform whole numbers from 0 to 254.
    Pixels, ///< Red, green and blue of each pixel of a photo, in its own order.
};

/// How many times faster than another program a row is to be, in the same run. `tests/bench/peers` judges that.
struct Lead {
    std::string_view peers; ///< Their names, between commas. The fastest of them counts.
    double ratio = 1;
};

/// One line of the benchmark.
struct Row {
    Job job = Job::Iterations;
    bool onGpu = true;
    Input input = Input::Blobs;
    std::size_t points = 0; ///< Unless there is a `photoSize`.
    std::size_t dimensions = 3;
    QSize photoSize = {};
    int k = 0;
    Metric metric = Metric::Euclidean;
    /// What the project holds itself to, and what it aims for: the most milliseconds on an NVIDIA H100 or, where
    /// `isRatio`, the least ratio.
    std::optional<double> target = {}, goal = {};
    std::optional<Lead> lead = {};

    /// "cuda 1Mx3 k=6", in ASCII so that it can be typed.
    std::string name() const;

    /// Points or pixels.
    std::size_t count() const;

    bool hasPhoto() const { return job == Job::Photo || job == Job::Preview; }
    bool isPerIteration() const { return job == Job::Iterations || job == Job::VersusOpenCv; }
    bool hasPasses() const { return isPerIteration() || job == Job::Photo; }
    bool isMatrix() const { return job == Job::Distances || job == Job::DistancesToHost; }
    bool isRatio() const { return job == Job::VersusOpenCv || job == Job::Streams; }

    bool reaches(double figure, double bound) const { return isRatio() ? figure >= bound : figure <= bound; }
};

std::span<const Row> allRows();

} // namespace lloyd::bench
