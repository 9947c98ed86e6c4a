#include "app/compare/comparison.h"

#include "app/compare/contest_rows.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <limits>

namespace lloyd {
namespace {

void checkFitsOpenCv(const ContestRows& data, std::size_t k) {
    constexpr std::size_t mostRows = std::numeric_limits<int>::max();
    if (data.weighted()) throw Error("OpenCV's k-means cannot take weighted points.");
    if (data.rows() > mostRows) throw Error("OpenCV's k-means takes at most " + counted(mostRows, "point") + ".");
    // OpenCV would read a single row as a list of one-dimensional points.
    if (data.rows() < std::max<std::size_t>(k, 2))
        throw Error("OpenCV's k-means needs at least two points, and no fewer than there are clusters.");
    // Besides the rows and our labels, OpenCV keeps a label and a distance for each row.
    const std::size_t bytesPerRow = data.columns() * sizeof(float) + 2 * sizeof(int) + sizeof(double);
    requireHostMemory(static_cast<double>(data.rows() * bytesPerRow), "OpenCV's copy of the data");
}

/// Returns criteria that make cv::kmeans do exactly `updates` updates from given labels. It raises a count of 1 to 2,
/// and stops early once the centres' shift is at most epsilon, which always holds for infinity and never for NaN.
cv::TermCriteria exactly(int updates) {
    using Limits = std::numeric_limits<double>;
    return {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, updates,
            updates == 1 ? Limits::infinity() : Limits::quiet_NaN()};
}

} // namespace

ContestEntry runOnOpenCv(const Contest& contest, Pacer& pacer) try {
    if (contest.byCosine) throw Error("cv::kmeans has no cosine metric.");
    const ContestRows data(contest, pacer);
    const std::size_t k = contest.start.size() / data.columns();
    checkFitsOpenCv(data, k);

    cv::Mat values(static_cast<int>(data.rows()), static_cast<int>(data.columns()), CV_32F);
    cv::Mat labels(values.rows, 1, CV_32S);
    data.copyTo(values.ptr<float>(), pacer);
    data.label(contest.start, labels.ptr<int>(), pacer);
    // Setting the count rebuilds OpenCV's thread pool, which an abandoned comparison may still be using.
    if (cv::getNumThreads() != threadCount()) cv::setNumThreads(threadCount());

    // With one cluster, cv::kmeans stops after two iterations.
    const int updates = std::min(contest.updates, k == 1 ? 2 : maxOpenCvUpdates);
    cv::Mat centers;
    Stopwatch watch(pacer);
    cv::kmeans(values, static_cast<int>(k), labels, exactly(updates), 1, cv::KMEANS_USE_INITIAL_LABELS, centers);
    const double milliseconds = watch.lap();

    return {milliseconds, data.inertia({centers.ptr<float>(), centers.total()}, pacer), updates};
} catch (const cv::Exception& failure) {
    throw Error("OpenCV's k-means failed: " + failure.err + ".");
}

std::string openCvDescription() {
    return "OpenCV " + cv::getVersionString() + ", " + counted(static_cast<std::uint64_t>(threadCount()), "thread");
}

} // namespace lloyd
