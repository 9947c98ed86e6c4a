#include "app/bench/measurement.h"

#include "app/bench/photo.h"
#include "app/quantize/palette_search.h"
#include "compute/data/blobs.h"
#include "compute/kmeans/clustering.h"

#include <algorithm>
#include <numeric>

namespace lloyd::bench {
namespace {

Measurement medianOf(const std::function<Measurement()>& run, const Pacer& pacer) {
    constexpr double tooLongToRepeat = 3000;
    constexpr double longEnough = 1000;
    constexpr std::size_t fewestRuns = 3;
    constexpr std::size_t mostRuns = 51;

    Stopwatch watch(pacer);
    const Measurement warmUp = run();
    if (watch.lap() > tooLongToRepeat) return warmUp;

    std::vector<Measurement> runs;
    const double deadline = pacer.milliseconds() + longEnough;
    while (runs.size() < fewestRuns || (runs.size() < mostRuns && pacer.milliseconds() < deadline))
        runs.push_back(run());
    std::ranges::sort(runs, {}, &Measurement::milliseconds);
    Measurement median = runs[runs.size() / 2];
    median.runs = static_cast<int>(runs.size());
    return median;
}

Plan planFor(const Row& row, std::uint64_t seed) {
    Plan plan;
    plan.k = row.k;
    plan.seed = seed;
    plan.maxIterations = updates;
    plan.stopEarly = false;
    return plan;
}

/// A clustering that keeps its frames, as one in the window does.
class RecordedRun {
public:
    RecordedRun(const Points& points, const Plan& plan, Pacer& pacer)
        : m_clustering(cluster(points, plan, pacer, [this](Frame frame) { m_frames.push_back(std::move(frame)); })) {}

    const Clustering& clustering() const { return m_clustering; }

    Measurement measurement(double milliseconds) const {
        if (m_clustering.updates != updates)
            throw Error("A benchmark run made " + std::to_string(m_clustering.updates) + " updates, not " +
                        std::to_string(updates) + ".");
        std::vector<double> passes;
        for (const Frame& frame : m_frames)
            if (frame.kind == FrameKind::Assign) passes.push_back(frame.milliseconds);
        return {.milliseconds = milliseconds,
                .firstPass = passes.front(),
                .lastPass = passes.back(),
                .inertia = m_clustering.inertia};
    }

private:
    std::vector<Frame> m_frames;
    Clustering m_clustering;
};

std::shared_ptr<const Dataset> blobsFor(const Row& row, std::uint64_t seed, Pacer& pacer) {
    return std::make_shared<const Dataset>(blobRows({row.points, row.dimensions, row.k, {std::sqrt(5.0)}, seed}),
                                           pacer);
}

Measurement measureOpenCv(const Contest& contest, Pacer& pacer) {
    return medianOf(
        [&] {
            const ContestEntry entry = runOnOpenCv(contest, pacer);
            return Measurement{.milliseconds = entry.milliseconds / entry.updates, .inertia = entry.inertia};
        },
        pacer);
}

Measurement measureIterations(const Row& row, Backend& backend, std::uint64_t seed, Pacer& pacer) {
    const auto blobs = blobsFor(row, seed, pacer);
    const auto points = backend.load(blobs, pacer);
    std::vector<std::size_t> firstRows(static_cast<std::size_t>(row.k));
    std::iota(firstRows.begin(), firstRows.end(), 0);
    const std::vector<float> start = points->rows(firstRows);
    Plan plan = planFor(row, seed);
    plan.start = points->info().toUser(start);

    Measurement result = medianOf(
        [&] {
            Stopwatch watch(pacer);
            const RecordedRun run(*points, plan, pacer);
            return run.measurement(watch.lap() / updates);
        },
        pacer);
    if (row.job == Job::VersusOpenCv) {
        const Measurement peer = measureOpenCv({blobs, start, updates}, pacer);
        result.openCvMilliseconds = peer.milliseconds;
        result.openCvInertia = peer.inertia;
    }
    return result;
}

Measurement measurePhoto(const Row& row, Backend& backend, const LoadedImage& photo, std::uint64_t seed, Pacer& pacer) {
    Plan plan = planFor(row, seed);
    plan.seeding = Seeding::Random;
    return medianOf(
        [&] {
            Stopwatch watch(pacer);
            const auto colors = backend.loadImage(photo.pixels(), pacer);
            const RecordedRun run(*colors, plan, pacer);
            const Labels labels = run.clustering().assignment->pixelLabels(pacer);
            Measurement result = run.measurement(watch.lap());
            result.distinctColors = colors->info().rows;
            return result;
        },
        pacer);
}

Measurement measurePreview(const Row& row, Backend& backend, const LoadedImage& photo, std::uint64_t seed,
                           Pacer& pacer) {
    const auto colors = backend.loadImage(photo.pixels(), pacer);
    return medianOf(
        [&] {
            Stopwatch watch(pacer);
            const Quantization result =
                choosePalette({backend, photo, *colors}, {{.k = row.k, .seed = seed}}, pacer, [](const Frame&) {});
            const Labels labels = result.assignment->pixelLabels(pacer);
            return Measurement{.milliseconds = watch.lap(), .distinctColors = colors->info().rows};
        },
        pacer);
}

Measurement measureSeeding(const Row& row, Backend& backend, std::uint64_t seed, Pacer& pacer) {
    const auto points = backend.load(blobsFor(row, seed, pacer), pacer);
    Plan plan = planFor(row, seed);
    plan.maxIterations = 1;
    return medianOf(
        [&] {
            const Clustering clustering = cluster(*points, plan, pacer);
            return Measurement{.milliseconds = clustering.timings.seeding, .inertia = clustering.inertia};
        },
        pacer);
}

} // namespace

Measurement measure(const Row& row, Backend& backend, const std::optional<LoadedImage>& photo, std::uint64_t seed,
                    Pacer& pacer) {
    if (row.hasPhoto()) {
        const LoadedImage image = photoOfSize(photo, row.photoSize, seed, pacer);
        return (row.job == Job::Photo ? measurePhoto : measurePreview)(row, backend, image, seed, pacer);
    }
    return row.job == Job::Seeding ? measureSeeding(row, backend, seed, pacer)
                                   : measureIterations(row, backend, seed, pacer);
}

} // namespace lloyd::bench
