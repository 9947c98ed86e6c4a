#include "app/bench/bench_rows.h"

#include "compute/streams/experiment.h"

#include <array>

namespace lloyd::bench {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr QSize smallPhoto(1000, 1000);
constexpr QSize mediumPhoto(4000, 2500);
constexpr QSize largePhoto(5196, 3464);

/// `milliseconds` is the time of flash-kmeans 0.2 on an H100, which sets the goal where that program is not installed.
constexpr Row overFlashKmeans(double ratio, double milliseconds, Row row) {
    row.lead = std::optional(Lead{"flash-kmeans", ratio});
    row.goal = std::optional(milliseconds / ratio);
    return row;
}

constexpr Row onCpu(Row row) {
    row.onGpu = false;
    return row;
}

constexpr Row overCpuPeers(double ratio, Row row) {
    row.job = Job::VersusOpenCv;
    row.lead = std::optional(Lead{"scikit-learn,opencv", ratio});
    row.goal = std::optional(ratio);
    return onCpu(row);
}

constexpr Row l1Matrix{
    .job = Job::Distances, .input = Input::Bytes, .points = 700, .dimensions = 4096, .metric = Metric::L1};
constexpr Row l2Matrix{.job = Job::Distances, .input = Input::Noise, .points = 10'000, .dimensions = 40};

constexpr Row within(double milliseconds, Row row, Job job = Job::Distances) {
    row.job = job;
    row.target = std::optional(milliseconds);
    return row;
}

constexpr Row overScipy(double ratio, Row row) {
    row.lead = std::optional(Lead{"scipy", ratio});
    return onCpu(row);
}

constexpr std::array rows{
    Row{.points = 1200, .k = 6},
    overFlashKmeans(45, 0.485, {.points = million, .k = 6, .target = 0.018}),
    overFlashKmeans(8, 0.488, {.points = million, .k = 256}),
    overFlashKmeans(10, 1.55, {.points = 10 * million, .k = 64, .target = 0.32}),
    overFlashKmeans(18, 10.5, {.points = 100 * million, .k = 8, .target = 1.1}),
    overFlashKmeans(3, 0.64, {.points = million, .dimensions = 40, .k = 64}),
    overFlashKmeans(1, 1.78, {.points = million, .dimensions = 128, .k = 1024}),
    Row{.input = Input::Noise, .points = million, .k = 256},
    Row{.input = Input::Noise, .points = 10 * million, .k = 64},
    Row{.input = Input::Noise, .points = million, .dimensions = 40, .k = 64},
    Row{.input = Input::Noise, .points = million, .dimensions = 128, .k = 1024},
    Row{.input = Input::Pixels, .photoSize = smallPhoto, .k = 256},
    Row{.input = Input::Pixels, .photoSize = mediumPhoto, .k = 64},
    overFlashKmeans(10, 10.9,
                    {.job = Job::Photo, .input = Input::Pixels, .photoSize = smallPhoto, .k = 6, .target = 2}),
    overFlashKmeans(10, 60, {.job = Job::Photo, .input = Input::Pixels, .photoSize = largePhoto, .k = 64}),
    Row{.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 16, .target = 100},
    Row{.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 256, .target = 100},
    Row{.job = Job::Seeding, .points = 10 * million, .k = 64, .goal = 15},
    Row{.job = Job::Seeding, .points = 10 * million, .k = 256},
    within(0.18, l1Matrix),
    within(0.33, l2Matrix),
    within(8, l2Matrix, Job::DistancesToHost),
    Row{.job = Job::Streams, .dimensions = 0, .target = 1.8},
    overCpuPeers(15, {.points = million, .k = 6, .target = 8}),
    overCpuPeers(15, {.points = million, .k = 64, .target = 8}),
    overCpuPeers(2, {.points = million, .dimensions = 40, .k = 64}),
    onCpu({.input = Input::Noise, .points = million, .k = 64}),
    onCpu({.input = Input::Pixels, .photoSize = smallPhoto, .k = 64}),
    onCpu({.job = Job::Photo, .input = Input::Pixels, .photoSize = smallPhoto, .k = 6}),
    onCpu({.job = Job::Photo, .input = Input::Pixels, .photoSize = largePhoto, .k = 64}),
    onCpu({.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 16}),
    onCpu({.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 256}),
    onCpu({.job = Job::Seeding, .points = million, .k = 64}),
    overScipy(8, l1Matrix),
    overScipy(8, l2Matrix),
};

std::string workOf(const Row& row) {
    if (row.job == Job::Streams) return "streams " + std::to_string(Issuing().streams);
    const std::size_t count = row.count();
    const std::string shape = (count % million == 0 ? std::to_string(count / million) + "M" : std::to_string(count)) +
                              "x" + std::to_string(row.dimensions);
    if (row.isMatrix())
        return (row.metric == Metric::L1 ? "l1 " : "l2 ") + shape + (row.job == Job::Distances ? "" : " to host");
    const std::string k = " k=" + std::to_string(row.k);
    if (row.hasPhoto())
        return (row.job == Job::Photo ? "photo " : "preview ") + std::to_string((count + million / 2) / million) +
               "MP" + k;
    if (row.job == Job::Seeding) return "kmeans++ " + shape + k;
    return (row.input == Input::Blobs ? "" : (row.input == Input::Pixels ? "pixels " : "noise ")) + shape + k;
}

} // namespace

std::string Row::name() const {
    return (onGpu ? "cuda " : "cpu ") + workOf(*this);
}

std::size_t Row::count() const {
    return photoSize.isEmpty() ? points : static_cast<std::size_t>(photoSize.width()) * photoSize.height();
}

std::span<const Row> allRows() {
    return rows;
}

} // namespace lloyd::bench
