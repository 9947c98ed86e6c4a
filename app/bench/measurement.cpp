#include "app/bench/measurement.h"

#include "app/bench/analysis_measurement.h"
#include "app/bench/kmeans_measurement.h"
#include "app/bench/map_measurement.h"
#include "app/bench/method_measurement.h"
#include "compute/neighbors/pairs.h"
#include "compute/streams/lab.h"

#include <algorithm>

namespace lloyd::bench {
namespace {

Measurement measureMatrix(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer) {
    const PairTables tables(inputOf(row, setting, pacer), std::nullopt, row.metric, pacer);
    const auto pairs = backend.loadPairs(tables, pacer);
    const auto matrix = pairs->makeWhole();
    Measurement measured = medianOf(
        [&] {
            Stopwatch watch(pacer);
            if (row.job == Job::DistancesToHost)
                matrix->computeToHost(pacer);
            else
                matrix->compute(pacer);
            return Measurement{.milliseconds = watch.lap()};
        },
        pacer);
    for (const float cell : matrix->cells(pacer).last(keptMatrixRows * tables.columns()))
        measured.result.push_back(cell * tables.unit());
    return measured;
}

Measurement measureStreams(Backend& backend, Pacer& pacer) {
    StreamsLab lab;
    return medianOf(
        [&] {
            const StreamsOutcome outcome = lab.run(backend, {}, pacer);
            if (!outcome.matchesCpu) throw Error("The GPU's result differs from the CPU's.");
            return Measurement{.milliseconds = outcome.milliseconds(),
                               .otherMilliseconds = outcome.oneStreamMilliseconds};
        },
        pacer);
}

} // namespace

Measurement medianOf(const std::function<Measurement()>& run, const Pacer& pacer) {
    constexpr double tooLongToRepeat = 3000;
    constexpr double longEnough = 1000;
    constexpr std::size_t fewestRuns = 3;
    constexpr std::size_t mostRuns = 51;

    Stopwatch watch(pacer);
    Measurement warmUp = run();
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

Measurement measure(const Row& row, Backend& backend, const Setting& setting, Pacer& pacer) {
    if (row.job == Job::Streams) return measureStreams(backend, pacer);
    if (row.isMatrix()) return measureMatrix(row, backend, setting, pacer);
    if (row.isAnalysis()) return measureAnalysis(row, backend, setting, pacer);
    backend.takePeakMemory();
    const auto measurer = row.job == Job::Map ? measureMap : (row.method.empty() ? measureKMeans : measureMethod);
    Measurement measured = measurer(row, backend, setting, pacer);
    measured.peakDeviceBytes = backend.takePeakMemory();
    return measured;
}

} // namespace lloyd::bench
