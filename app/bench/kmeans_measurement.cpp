#include "app/bench/kmeans_measurement.h"

#include "app/bench/photo.h"
#include "app/compare/comparison.h"
#include "app/quantize/finish.h"
#include "app/quantize/palette_search.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/seeding.h"

#include <numeric>

namespace lloyd::bench {
namespace {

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
        : m_info(points.info()),
          m_clustering(cluster(points, plan, pacer, [this](Frame frame) { m_frames.push_back(std::move(frame)); })) {}

    const Clustering& clustering() const { return m_clustering; }

    Measurement measurement(double milliseconds) const {
        if (m_clustering.updates != updates)
            throw Error("A benchmark run made " + std::to_string(m_clustering.updates) + " updates, not " +
                        std::to_string(updates) + ".");
        std::vector<double> passes;
        for (const Frame& frame : m_frames)
            if (frame.is(Step::Role::Assign)) passes.push_back(frame.milliseconds);
        return {.milliseconds = milliseconds,
                .firstPass = passes.front(),
                .lastPass = passes.back(),
                .inertia = m_clustering.inertia,
                .start = m_info.toUser(m_frames.front().shown->centers),
                .result = m_info.toUser(m_clustering.centroids->centers)};
    }

private:
    const PointsInfo& m_info;
    std::vector<Frame> m_frames;
    Clustering m_clustering;
};

Measurement measureOpenCv(const Contest& contest, Pacer& pacer) {
    return medianOf(
        [&] {
            const ContestEntry entry = runOnOpenCv(contest, pacer);
            return Measurement{.milliseconds = entry.milliseconds / entry.updates, .inertia = entry.inertia};
        },
        pacer);
}

/// Returns the first k points, or k random ones for a photo, whose first pixels are all much alike.
std::vector<float> startFor(const Row& row, const Points& points, std::uint64_t seed, Pacer& pacer) {
    if (row.input == Input::Pixels) return chooseSeeds(points, Seeding::Random, row.k, {}, Random(seed), pacer);
    std::vector<std::size_t> firstRows(static_cast<std::size_t>(row.k));
    std::iota(firstRows.begin(), firstRows.end(), 0);
    return points.rows(firstRows);
}

Measurement measureIterations(const Row& row, Backend& backend, const std::shared_ptr<const Dataset>& dataset,
                              const Setting& setting, Pacer& pacer) {
    const auto points = backend.load(dataset, pacer);
    const std::vector<float> start = startFor(row, *points, setting.seed, pacer);
    Plan plan = planFor(row, setting.seed);
    plan.k = static_cast<int>(start.size() / row.dimensions);
    plan.start = points->info().toUser(start);

    Measurement result = medianOf(
        [&] {
            Stopwatch watch(pacer);
            const RecordedRun run(*points, plan, pacer);
            return run.measurement(watch.lap() / updates);
        },
        pacer);
    if (row.job == Job::VersusOpenCv && setting.withOpenCv) {
        const Measurement peer = measureOpenCv({dataset, start, updates}, pacer);
        result.otherMilliseconds = peer.milliseconds;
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

Measurement measureDither(const Row& row, Backend& backend, const LoadedImage& photo, std::uint64_t seed,
                          Pacer& pacer) {
    const auto colors = backend.loadImage(photo.pixels(), pacer);
    const PlacedImage source{backend, photo, *colors};
    const std::vector<Argb> palette =
        choosePalette(source, {.options = {.k = row.k, .seed = seed}, .ditherFit = 1}, pacer).palette;
    return medianOf(
        [&] {
            Stopwatch watch(pacer);
            const IndexedImage result = finish(source, palette, {Dither::Auto}, pacer);
            return Measurement{.milliseconds = watch.lap(), .distinctColors = colors->info().rows};
        },
        pacer);
}

Measurement measureSeeding(const Row& row, const Points& points, std::uint64_t seed, Pacer& pacer) {
    Plan plan = planFor(row, seed);
    plan.maxIterations = 1;
    return medianOf(
        [&] {
            const Clustering clustering = cluster(points, plan, pacer);
            return Measurement{.milliseconds = clustering.timings.seeding, .inertia = clustering.inertia};
        },
        pacer);
}

} // namespace

Measurement measureKMeans(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer) {
    if (row.hasPhoto()) {
        const LoadedImage image = photoOfSize(setting.photo, row.photoSize, setting.seed, pacer);
        if (row.job == Job::Dither) return measureDither(row, backend, image, setting.seed, pacer);
        return (row.job == Job::Photo ? measurePhoto : measurePreview)(row, backend, image, setting.seed, pacer);
    }
    const auto dataset = std::make_shared<const Dataset>(inputOf(row, setting, pacer), pacer);
    return row.job == Job::Seeding ? measureSeeding(row, *backend.load(dataset, pacer), setting.seed, pacer)
                                   : measureIterations(row, backend, dataset, setting, pacer);
}

} // namespace lloyd::bench
