#include "app/bench/bench_rows.h"

#include <array>

namespace lloyd::bench {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr QSize smallPhoto(1000, 1000);
constexpr QSize largePhoto(5196, 3464);

// A goal written as a quotient is flash-kmeans 0.2's time on an H100, over the ratio by which we aim to beat it.
constexpr std::array rows{
    Row{.points = 1200, .k = 6},
    Row{.points = million, .k = 6, .target = 0.018, .goal = 0.485 / 45},
    Row{.points = million, .k = 256, .goal = 0.488 / 8},
    Row{.points = 10 * million, .k = 64, .target = 0.32, .goal = 1.55 / 10},
    Row{.points = 100 * million, .k = 8, .target = 1.1, .goal = 10.5 / 18},
    Row{.points = million, .dimensions = 40, .k = 64, .goal = 0.64 / 3},
    Row{.points = million, .dimensions = 128, .k = 1024, .goal = 1.78 / 1},
    Row{.job = Job::Photo, .photoSize = smallPhoto, .k = 6, .target = 2, .goal = 10.9 / 10},
    Row{.job = Job::Photo, .photoSize = largePhoto, .k = 64, .goal = 60.0 / 10},
    Row{.job = Job::Preview, .photoSize = largePhoto, .k = 16, .target = 100},
    Row{.job = Job::Preview, .photoSize = largePhoto, .k = 256, .target = 100},
    Row{.job = Job::Seeding, .points = 10 * million, .k = 64, .goal = 15},
    Row{.job = Job::Seeding, .points = 10 * million, .k = 256},
    Row{.job = Job::VersusOpenCv, .onGpu = false, .points = million, .k = 6, .target = 8, .goal = 15},
    Row{.job = Job::VersusOpenCv, .onGpu = false, .points = million, .k = 64, .target = 8, .goal = 15},
    Row{.job = Job::VersusOpenCv, .onGpu = false, .points = million, .dimensions = 40, .k = 64, .goal = 2},
    Row{.job = Job::Photo, .onGpu = false, .photoSize = smallPhoto, .k = 6},
    Row{.job = Job::Photo, .onGpu = false, .photoSize = largePhoto, .k = 64},
    Row{.job = Job::Preview, .onGpu = false, .photoSize = largePhoto, .k = 16},
    Row{.job = Job::Preview, .onGpu = false, .photoSize = largePhoto, .k = 256},
    Row{.job = Job::Seeding, .onGpu = false, .points = million, .k = 64},
};

} // namespace

std::string Row::name() const {
    const std::string count = points % million == 0 ? std::to_string(points / million) + "M" : std::to_string(points);
    const std::string data = hasPhoto()
                                 ? (job == Job::Photo ? "photo " : "preview ") +
                                       std::to_string(qRound(photoSize.width() * photoSize.height() / 1e6)) + "MP"
                                 : count + "x" + std::to_string(dimensions);
    return (onGpu ? "cuda " : "cpu ") + (job == Job::Seeding ? "kmeans++ " + data : data) + " k=" + std::to_string(k);
}

std::span<const Row> allRows() {
    return rows;
}

} // namespace lloyd::bench
