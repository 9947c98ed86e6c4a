#include "compute/streams/lab.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/cpu/search_loops.h"
#include "compute/neighbors/cpu_pairs.h"
#include "compute/streams/cuda_job.h"

#include <cstring>

namespace lloyd {
namespace {

struct Size {
    std::size_t rows, columns, others;
};

/// The k-means and distance jobs are sized so that, on a recent card, copies and kernels take about equally long.
constexpr Size sizeOf(StreamsJob job) {
    if (job == StreamsJob::KMeansPass) return {1 << 20, 16, 768};
    return {job == StreamsJob::DistanceMatrix ? 16'384U : 1024U, 1024, 1024};
}

/// For the product, cell i is i mod 32; otherwise it is noise. `transposed` gives the rows of Bᵀ.
RowSource tableFor(StreamsJob job, std::size_t rows, bool transposed) {
    const std::size_t columns = sizeOf(job).columns;
    const Random random(transposed ? 1 : 0);
    return {rows, columns, [=](std::size_t first, std::size_t count, double* out) {
                for (std::size_t i = first * columns; i < (first + count) * columns; ++i)
                    *out++ = static_cast<double>(job == StreamsJob::MatrixProduct ? (transposed ? i / columns : i) % 32
                                                                                  : random.bits(i) % 4096);
            }};
}

void check(const StreamsSetup& setup) {
    checkStreamCount(setup.issuing.streams);
    if (setup.chunks < 1 || setup.chunks > StreamsSetup::mostChunks)
        throw Error("The number of chunks must be from 1 to " + grouped(StreamsSetup::mostChunks) + ".");
}

std::vector<Span> medianRun(ChunkedJob& job, const Issuing& issuing, Pacer& pacer) {
    std::vector<std::vector<Span>> runs(5);
    for (std::vector<Span>& spans : runs) {
        pacer.poll();
        spans = job.run(issuing);
    }
    std::ranges::sort(runs, {}, StreamsOutcome::endOf);
    return runs[runs.size() / 2];
}

std::unique_ptr<ChunkedJob> makeJob([[maybe_unused]] Backend& backend, [[maybe_unused]] const Workload& workload,
                                    [[maybe_unused]] const StreamsSetup& setup) {
#ifdef LLOYD_WITH_CUDA
    if (backend.context()) return cuda::makeChunkedJob(*backend.context(), workload, setup.chunks, setup.pinned);
#endif
    throw DeviceError("Streams need a GPU.");
}

} // namespace

struct StreamsLab::Material {
    Material(StreamsJob job, Pacer& pacer)
        : tables(tableFor(job, sizeOf(job).rows, false), tableFor(job, sizeOf(job).others, true),
                 job == StreamsJob::MatrixProduct ? Metric::Dot : Metric::Euclidean, pacer),
          workload{tables.view(), job == StreamsJob::KMeansPass} {}

    std::span<const std::byte> expected(Pacer& pacer) {
        if (answer.size() > 0) return answer;
        Buffer<std::byte> bytes(tables.rows() * workload.resultBytesPerRow());
        if (workload.labelsOnly) {
            const std::vector<float> centroids = allRowsOf(tables.view().second);
            const LabelsView labels{reinterpret_cast<std::uint8_t*>(bytes.data()), true};
            parallelFor(tables.rows(), 4 * rowAlignment, pacer, Phase::Distances,
                        [&](std::size_t begin, std::size_t end) {
                            cpu::nearestCentroids(tables.view().first, begin, end, centroids, labels.from(begin));
                        });
        } else {
            const auto keep = [&](const Tile& tile, std::span<const float> cells) {
                std::memcpy(&bytes[tile.firstRow * workload.resultBytesPerRow()], cells.data(), cells.size_bytes());
            };
            cpu::makePairs(tables)->forTiles(keep, pacer);
        }
        return answer = std::move(bytes);
    }

    PairTables tables;
    Workload workload;
    Buffer<std::byte> answer;
};

std::string describe(StreamsJob job) {
    const Size size = sizeOf(job);
    if (job == StreamsJob::KMeansPass)
        return "The nearest of " + grouped(size.others) + " centroids for " + grouped(size.rows) + " points of " +
               grouped(size.columns) + " columns";
    if (job == StreamsJob::DistanceMatrix)
        return "Euclidean distances from " + grouped(size.rows) + " rows to " + grouped(size.others) + ", of " +
               grouped(size.columns) + " columns";
    return "The product of two " + grouped(size.rows) + " × " + grouped(size.columns) + " matrices, in blocks of rows";
}

StreamsLab::StreamsLab() = default;
StreamsLab::~StreamsLab() = default;

StreamsOutcome StreamsLab::run(Backend& backend, const StreamsSetup& setup, Pacer& pacer) {
    check(setup);
    std::unique_ptr<Material>& material = m_materials[setup.job];
    if (!material) material = std::make_unique<Material>(setup.job, pacer);
    const auto job = makeJob(backend, material->workload, setup);
    const std::span<const std::byte> expected = material->expected(pacer);

    StreamsOutcome outcome{setup, backend.deviceName(), job->copyEngines()};
    const Issuing alone{1, setup.issuing.order, false};
    job->run(setup.issuing); // The first run loads the kernel.
    if (setup.issuing != alone) outcome.oneStreamMilliseconds = StreamsOutcome::endOf(medianRun(*job, alone, pacer));
    outcome.spans = medianRun(*job, setup.issuing, pacer);
    if (setup.issuing == alone) outcome.oneStreamMilliseconds = outcome.milliseconds();
    outcome.matchesCpu = std::memcmp(job->result().data(), expected.data(), expected.size()) == 0;
    return outcome;
}

} // namespace lloyd
