#include "app/bench/bench_rows.h"

#include "compute/methods/registry.h"
#include "compute/streams/experiment.h"

#include <algorithm>
#include <array>

namespace lloyd::bench {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr QSize smallPhoto(1000, 1000);
constexpr QSize mediumPhoto(4000, 2500);
constexpr QSize largePhoto(5196, 3464);

/// `milliseconds` is the peer's time on an H100 or H200, which sets the goal where that program is not installed.
constexpr Row overOnGpu(Lead lead, double milliseconds, Row row) {
    row.lead = std::optional(lead);
    row.goal = std::optional(milliseconds / lead.ratio);
    return row;
}

constexpr Row overFlashKmeans(double ratio, double milliseconds, Row row) {
    return overOnGpu({"flash-kmeans", ratio}, milliseconds, row);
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

constexpr Row overOnCpu(Lead lead, Row row) {
    row.lead = std::optional(lead);
    return onCpu(row);
}

constexpr Row embeddings(std::size_t points, std::size_t dimensions, int k) {
    return {.input = Input::Embeddings, .points = points, .dimensions = dimensions, .k = k};
}

constexpr Row mixture(std::size_t dimensions, int k, Input input = Input::Gaussians) {
    return {
        .job = Job::MethodSteps, .method = "gmm", .input = input, .points = million, .dimensions = dimensions, .k = k};
}

constexpr Row methodRow(std::string_view method, std::size_t points, std::size_t dimensions, Input input) {
    return {.job = Job::Method, .method = method, .input = input, .points = points, .dimensions = dimensions};
}

constexpr Row dbscan(std::size_t points, std::size_t dimensions, double eps, Input input = Input::Round) {
    Row row = methodRow("dbscan", points, dimensions, input);
    row.eps = eps;
    return row;
}

constexpr Row hdbscan(std::size_t points, std::size_t dimensions, Input input = Input::Round) {
    return methodRow("hdbscan", points, dimensions, input);
}

constexpr Row ward(std::size_t points, std::size_t dimensions, Input input = Input::Round) {
    Row row = methodRow("agglomerative", points, dimensions, input);
    row.k = 30;
    return row;
}

constexpr Row umap(std::size_t points, std::size_t dimensions) {
    return {
        .job = Job::Map, .method = "umap", .input = Input::Sheets, .points = points, .dimensions = dimensions, .k = 15};
}

constexpr Row neighbors(std::size_t points, std::size_t dimensions, Input input) {
    return {.job = Job::Neighbors, .input = input, .points = points, .dimensions = dimensions, .k = 15};
}

constexpr Row components{.job = Job::Components, .input = Input::Embeddings, .points = million, .dimensions = 384};

constexpr std::array rows{
    Row{.points = 1200, .k = 6},
    overFlashKmeans(45, 0.485, {.points = million, .k = 6, .target = 0.018}),
    overFlashKmeans(8, 0.488, {.points = million, .k = 256}),
    overFlashKmeans(10, 1.55, {.points = 10 * million, .k = 64, .target = 0.32}),
    overFlashKmeans(18, 10.5, {.points = 100 * million, .k = 8, .target = 1.1}),
    overOnGpu({"flashlib", 3}, 0.326, {.points = million, .dimensions = 40, .k = 64}),
    overFlashKmeans(1, 1.78, {.points = million, .dimensions = 128, .k = 1024}),
    Row{.input = Input::Noise, .points = million, .k = 256},
    Row{.input = Input::Noise, .points = 10 * million, .k = 64},
    Row{.input = Input::Noise, .points = million, .dimensions = 40, .k = 64},
    Row{.input = Input::Noise, .points = million, .dimensions = 128, .k = 1024},
    overOnGpu({"flashlib", 1.5}, 1.48, embeddings(million, 128, 1024)),
    overOnGpu({"flashlib", 1.5}, 4.3, embeddings(million, 384, 1024)),
    overOnGpu({"flashlib", 1.5}, 4.4, embeddings(500'000, 768, 256)),
    overOnGpu({"flashlib", 1.5}, 8.5, embeddings(300'000, 1536, 1024)),
    // With the row of 768 columns, these show how the time of a cell depends on the width.
    embeddings(6 * million, 64, 256),
    embeddings(1'500'000, 256, 256),
    embeddings(100'000, 4096, 256),
    Row{.input = Input::Pixels, .photoSize = smallPhoto, .k = 256},
    Row{.input = Input::Pixels, .photoSize = mediumPhoto, .k = 64},
    overFlashKmeans(10, 10.9,
                    {.job = Job::Photo, .input = Input::Pixels, .photoSize = smallPhoto, .k = 6, .target = 2}),
    overFlashKmeans(10, 60, {.job = Job::Photo, .input = Input::Pixels, .photoSize = largePhoto, .k = 64}),
    Row{.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 16, .target = 100},
    Row{.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 256, .target = 100},
    Row{.job = Job::Dither, .input = Input::Pixels, .photoSize = largePhoto, .k = 16, .target = 150},
    Row{.job = Job::Dither, .input = Input::Pixels, .photoSize = largePhoto, .k = 256, .target = 150},
    Row{.job = Job::Seeding, .points = 10 * million, .k = 64, .goal = 15},
    Row{.job = Job::Seeding, .points = 10 * million, .k = 256},
    within(0.18, l1Matrix),
    within(0.33, l2Matrix),
    within(8, l2Matrix, Job::DistancesToHost),
    overOnGpu({"flashlib", 1}, 202, neighbors(70'000, 784, Input::Sheets)),
    overOnGpu({"flashlib", 1}, 2400, neighbors(million, 128, Input::Embeddings)),
    Row{.job = Job::Silhouette, .points = million, .dimensions = 16, .k = 30, .target = 2000},
    within(50, components, Job::Components),
    Row{.job = Job::Streams, .dimensions = 0, .target = 1.8},
    overOnGpu({"pytorch", 200}, 32, mixture(2, 8)),
    overOnGpu({"pytorch", 40}, 39, mixture(3, 64)),
    overOnGpu({"pytorch", 15}, 46, mixture(16, 32)),
    mixture(2, 30, Input::Stretched),
    overOnGpu({"flashlib", 3}, 12, dbscan(million, 2, 0.1)),
    overOnGpu({"flashlib", 3}, 124, dbscan(10 * million, 2, 0.03)),
    within(15, dbscan(million, 3, 0.3), Job::Method),
    overOnGpu({"flashlib", 1}, 25, dbscan(100'000, 16, 4)),
    dbscan(million, 2, 0.1, Input::Stretched),
    dbscan(million, 2, 0.1, Input::Map),
    overOnGpu({"flashlib", 20}, 2700, hdbscan(million, 2)),
    overOnGpu({"flashlib", 1}, 45, hdbscan(50'000, 16)),
    hdbscan(million, 2, Input::Stretched),
    hdbscan(million, 2, Input::Map),
    within(500, ward(100'000, 32), Job::Method),
    ward(100'000, 2, Input::Map),
    overOnGpu({"flashlib", 1}, 230, umap(70'000, 784)),
    within(5000, umap(million, 128), Job::Map),
    overCpuPeers(15, {.points = million, .k = 6, .target = 8}),
    overCpuPeers(15, {.points = million, .k = 64, .target = 8}),
    overCpuPeers(2, {.points = million, .dimensions = 40, .k = 64}),
    overOnCpu({"scikit-learn,faiss", 2}, embeddings(60'000, 512, 200)),
    overOnCpu({"faiss", 1}, embeddings(100'000, 128, 1024)),
    overOnCpu({"faiss", 1}, embeddings(30'000, 1536, 1024)),
    onCpu({.input = Input::Noise, .points = million, .k = 64}),
    onCpu({.input = Input::Pixels, .photoSize = smallPhoto, .k = 64}),
    onCpu({.job = Job::Photo, .input = Input::Pixels, .photoSize = smallPhoto, .k = 6}),
    onCpu({.job = Job::Photo, .input = Input::Pixels, .photoSize = largePhoto, .k = 64}),
    onCpu({.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 16}),
    onCpu({.job = Job::Preview, .input = Input::Pixels, .photoSize = largePhoto, .k = 256}),
    onCpu({.job = Job::Dither, .input = Input::Pixels, .photoSize = largePhoto, .k = 16}),
    onCpu({.job = Job::Dither, .input = Input::Pixels, .photoSize = largePhoto, .k = 256}),
    onCpu({.job = Job::Seeding, .points = million, .k = 64}),
    overOnCpu({"scipy", 8}, l1Matrix),
    overOnCpu({"scipy", 8}, l2Matrix),
    onCpu(components),
    overOnCpu({"scikit-learn", 30}, mixture(2, 8)),
    onCpu(mixture(3, 64)),
    onCpu(mixture(16, 32)),
    onCpu(mixture(2, 30, Input::Stretched)),
    overOnCpu({"dbscan", 2}, dbscan(million, 2, 0.1)),
    onCpu(dbscan(10 * million, 2, 0.03)),
    overOnCpu({"dbscan", 2}, dbscan(million, 3, 0.3)),
    onCpu(dbscan(100'000, 16, 4)),
    onCpu(dbscan(million, 2, 0.1, Input::Stretched)),
    onCpu(dbscan(million, 2, 0.1, Input::Map)),
    overOnCpu({"fast_hdbscan", 10}, hdbscan(million, 2)),
    overOnCpu({"fast_hdbscan", 10}, hdbscan(50'000, 16)),
    onCpu(hdbscan(million, 2, Input::Stretched)),
    onCpu(hdbscan(million, 2, Input::Map)),
    overOnCpu({"fastcluster", 3}, ward(20'000, 16)),
    onCpu(ward(20'000, 2, Input::Map)),
    overOnCpu({"umap-learn", 3}, umap(70'000, 784)),
};

const char* prefixOf(Input input) {
    switch (input) {
    case Input::Noise: return "noise ";
    case Input::Pixels: return "pixels ";
    case Input::Embeddings: return "embeddings ";
    case Input::Stretched: return "stretched ";
    case Input::Map: return "map ";
    default: return "";
    }
}

std::string workOf(const Row& row) {
    if (row.job == Job::Streams) return "streams " + std::to_string(Issuing().streams);
    const std::size_t count = row.count();
    const std::string shape = (count % million == 0 ? std::to_string(count / million) + "M" : std::to_string(count)) +
                              "x" + std::to_string(row.dimensions);
    if (row.isMatrix())
        return (row.metric == Metric::L1 ? "l1 " : "l2 ") + shape + (row.job == Job::Distances ? "" : " to host");
    const std::string k = " k=" + std::to_string(row.k);
    const std::string photo = std::to_string((count + million / 2) / million) + "MP" + k;
    if (row.job == Job::Dither) return "dither " + photo;
    if (row.hasPhoto()) return (row.job == Job::Photo ? "photo " : "preview ") + photo;
    if (row.job == Job::Seeding) return "kmeans++ " + shape + k;
    if (row.job == Job::Neighbors) return "neighbors " + shape + k;
    if (row.job == Job::Silhouette) return "silhouette " + shape + k;
    if (row.job == Job::Components) return "components " + shape;
    if (row.method.empty()) return prefixOf(row.input) + shape + k;
    return std::string(row.method == "agglomerative" ? "ward" : row.method) + ' ' + prefixOf(row.input) + shape +
           (row.job == Job::MethodSteps ? k : "");
}

} // namespace

std::string Row::name() const {
    return (onGpu ? "cuda " : "cpu ") + workOf(*this);
}

Settings Row::settings() const {
    // A method ignores the keys that it lacks. Full covariances and Ward's linkage are the defaults.
    Settings all(**std::ranges::find(methods(), method, &Method::id));
    all.setK(k);
    all.set("max_iter", updates);
    all.set("tol", 0);
    all.set("eps", eps);
    all.set("min_samples", 10);
    all.set("min_cluster_size", static_cast<double>(points) / 1000);
    return all;
}

std::size_t Row::count() const {
    return photoSize.isEmpty() ? points : static_cast<std::size_t>(photoSize.width()) * photoSize.height();
}

std::span<const Row> allRows() {
    return rows;
}

} // namespace lloyd::bench
