#pragma once

#include "compute/cluster/settings.h"

#include <lloyd/distances.h>

#include <QSize>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lloyd::bench {

/// Every benchmark row that is timed per iteration, or from a photo, makes exactly this many updates.
constexpr int updates = 20;

/// Another program makes this many steps of a mixture, from our model after one step.
constexpr int comparedSteps = 3;

enum class Job {
    Iterations,      ///< Milliseconds per iteration, on points that are already on the backend.
    Photo,           ///< Milliseconds from pixels to labels, both in host memory, from a random start.
    Preview,         ///< Milliseconds from a photo on the backend to the labels of its default palette on the host.
    Seeding,         ///< Milliseconds for k-means++.
    VersusOpenCv,    ///< As `Iterations`, and how many times longer cv::kmeans takes.
    Distances,       ///< Milliseconds for a table's matrix with itself, from and to the backend's memory.
    DistancesToHost, ///< As `Distances`, but with the result in pinned host memory.
    Streams,         ///< The speedup of the default experiment with streams over a single stream.
    Method,          ///< Milliseconds for all stages of a method's run, on points that are already on the backend.
    MethodSteps,     ///< Milliseconds per iteration of such a run, which starts from the first k points.
    Map,             ///< Milliseconds for a map with k neighbours, from points on the backend to places on the host.
    Dither,     ///< Milliseconds from a photo on the backend and its palette to labels on the host, by `Dither::Auto`.
    Neighbors,  ///< Milliseconds for every row's k nearest, from a table on the backend to lists on the host.
    Silhouette, ///< Milliseconds for the silhouette of all points, which are on the backend, in k clusters.
    Components, ///< Milliseconds for the principal components of points that are on the backend.
};

enum class Input {
    Blobs,      ///< k Gaussian blobs, of variance 5 on every axis.
    Noise,      ///< Uniform.
    Bytes,      ///< Uniform whole numbers from 0 to 254.
    Pixels,     ///< The red, green and blue of each pixel of a photo, in scan order.
    Embeddings, ///< See embeddings.h.
    // The rest are described in density_inputs.h.
    Gaussians, ///< k unit Gaussians.
    Round,     ///< 30 unit Gaussians, and noise.
    Stretched, ///< 30 stretched Gaussians, and noise.
    Map,
    Sheets, ///< Curved sheets, which stand in for pictures.
};

/// The speedup over other programs that a row should reach in the same run. `tests/bench/peers` checks it.
struct Lead {
    std::string_view peers; ///< Comma-separated names. The fastest of these programs counts.
    double ratio = 1;
};

/// One line of the benchmark.
struct Row {
    Job job = Job::Iterations;
    bool onGpu = true;
    std::string_view method = {}; ///< The id of a method other than k-means, or "umap".
    Input input = Input::Blobs;
    std::size_t points = 0; ///< Unused if there is a `photoSize`.
    std::size_t dimensions = 3;
    QSize photoSize = {};
    int k = 0;
    double eps = 0;
    Metric metric = Metric::Euclidean;
    /// The required and the hoped-for figure: the most milliseconds on an H100 or, where `isRatio`, the least ratio.
    std::optional<double> target = {}, goal = {};
    std::optional<Lead> lead = {};

    /// Returns a name such as "cuda 1Mx3 k=6", in ASCII so that it can be typed.
    std::string name() const;

    /// The settings of a row that names a clustering `method`.
    Settings settings() const;

    /// The number of points or pixels.
    std::size_t count() const;

    bool hasPhoto() const { return job == Job::Photo || job == Job::Preview || job == Job::Dither; }
    bool isPerIteration() const {
        return job == Job::Iterations || job == Job::VersusOpenCv || job == Job::MethodSteps;
    }
    bool hasPasses() const { return method.empty() && (isPerIteration() || job == Job::Photo); }
    bool isMatrix() const { return job == Job::Distances || job == Job::DistancesToHost; }
    bool isAnalysis() const { return job == Job::Neighbors || job == Job::Silhouette || job == Job::Components; }
    bool isRatio() const { return job == Job::VersusOpenCv || job == Job::Streams; }

    bool reaches(double figure, double bound) const { return isRatio() ? figure >= bound : figure <= bound; }
};

std::span<const Row> allRows();

} // namespace lloyd::bench
