#pragma once

#include <QSize>

#include <optional>
#include <span>
#include <string>

namespace lloyd::bench {

/// Every row but seeding and previews makes exactly this many updates.
constexpr int updates = 20;

enum class Job {
    Iterations,   ///< Milliseconds an iteration, on blobs that are on the backend already.
    Photo,        ///< Milliseconds from pixels in host memory to labels there, from a random start.
    Preview,      ///< Milliseconds from a photo on the backend to the labels of its default palette on the host.
    Seeding,      ///< Milliseconds for k-means++ on blobs.
    VersusOpenCv, ///< As `Iterations`, and how many times longer cv::kmeans takes.
};

/// One line of the benchmark.
struct Row {
    Job job = Job::Iterations;
    bool onGpu = true;
    std::size_t points = 0; ///< For blobs.
    std::size_t dimensions = 3;
    QSize photoSize = {};
    int k = 0;
    /// What the project holds itself to, and what it aims for: the most milliseconds on an NVIDIA H100 or, for
    /// `VersusOpenCv`, the least ratio.
    std::optional<double> target = {}, goal = {};

    /// "cuda 1Mx3 k=6", in ASCII so that it can be typed.
    std::string name() const;

    bool hasPhoto() const { return job == Job::Photo || job == Job::Preview; }
    bool hasPasses() const { return job != Job::Seeding && job != Job::Preview; }

    bool reaches(double figure, double bound) const {
        return job == Job::VersusOpenCv ? figure >= bound : figure <= bound;
    }
};

std::span<const Row> allRows();

} // namespace lloyd::bench
