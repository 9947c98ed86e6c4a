#include "app/session/run.h"

#include "compute/image/quantize.h"

namespace lloyd {
namespace {

RunSummary summaryOf(const Clustering& clustering, double downloadMilliseconds) {
    RunSummary summary{clustering.iterations, clustering.updates, clustering.converged, clustering.timings};
    summary.timings.download = downloadMilliseconds;
    for (const std::string& note : clustering.notes) summary.notes << QString::fromStdString(note);
    return summary;
}

} // namespace

Options RunSettings::options() const {
    return {.k = k,
            .seeding = seeding,
            .seed = seed,
            .restarts = restarts,
            .maxIterations = maxIterations,
            .tolerance = tolerance};
}

RunSummary makeRun(const Data& data, const RunSettings& settings, Pacer& pacer, const FrameSink& frames) {
    if (const LoadedImage* image = data.image()) {
        const Quantization result = quantize(data.points(), settings.options(), pacer, frames);
        Stopwatch download(pacer);
        const Labels labels = result.assignment->pixelLabels(pacer);
        RunSummary summary = summaryOf(result.clustering, download.lap());
        summary.psnr = psnr(image->pixels(), labels, result.palette, pacer);
        return summary;
    }
    const Clustering result = cluster(data.points(), Plan{settings.options()}, pacer, frames);
    // No view needs these labels, but the timings are those of the whole job as a program would do it.
    Stopwatch download(pacer);
    const Labels labels = result.assignment->rowLabels(pacer);
    return summaryOf(result, download.lap());
}

} // namespace lloyd
