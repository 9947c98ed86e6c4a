#include "app/explore/distance_comparer.h"

#include "app/bench/measurement.h"
#include "app/distances/pair_rows.h"
#include "compute/neighbors/pairs.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace lloyd {
namespace {

/// Returns the most rows whose matrix fits in 400 MB and takes a CPU some tenths of a second.
std::size_t mostRowsFor(std::size_t columns) {
    return std::min<std::size_t>(10'000, static_cast<std::size_t>(std::sqrt(1e10 / static_cast<double>(columns))));
}

double timeOf(WholeMatrix& matrix, void (WholeMatrix::*compute)(Pacer&), Pacer& pacer) {
    const auto once = [&] {
        Stopwatch watch(pacer);
        (matrix.*compute)(pacer);
        return bench::Measurement{.milliseconds = watch.lap()};
    };
    return bench::medianOf(once, pacer).milliseconds;
}

DistanceTimes compare(const Subject& subject, Metric metric, Backends& backends, Pacer& pacer) {
    DistanceTimes times{metric, std::min(subject.info.rows, mostRowsFor(subject.info.columns))};
    const PairTables tables(rowRange(pairRows(subject, metric, pacer), 0, times.rows), std::nullopt, metric, pacer);
    const auto cpuPairs = backends.get(BackendChoice::Cpu)->loadPairs(tables, pacer);
    const auto onCpu = cpuPairs->makeWhole();
    times.cpu = timeOf(*onCpu, &WholeMatrix::compute, pacer);
    if (!backends.whyNoGpu().empty()) return times;

    const auto gpuPairs = backends.get(BackendChoice::Cuda)->loadPairs(tables, pacer);
    const auto onGpu = gpuPairs->makeWhole();
    DistanceTimes::Gpu& gpu = times.gpu.emplace(DistanceTimes::Gpu{timeOf(*onGpu, &WholeMatrix::compute, pacer),
                                                                   timeOf(*onGpu, &WholeMatrix::computeToHost, pacer)});
    const std::span<const float> expected = onCpu->cells(pacer);
    gpu.sameBits = std::memcmp(std::as_bytes(onGpu->cells(pacer)).data(), std::as_bytes(expected).data(),
                               expected.size_bytes()) == 0;
    return times;
}

} // namespace

DistanceComparer::DistanceComparer(Engine& engine) : LaneTask(engine, Priority::Background) {}

void DistanceComparer::start(const std::shared_ptr<const Subject>& subject, Metric metric) {
    m_times.reset();
    startJob("Comparing: distances", [this, subject, metric, backends = engine().backends()](Job& job) {
        job.reply([this, times = compare(*subject, metric, *backends, job.pacer)] { m_times = times; });
    });
}

void DistanceComparer::clear() {
    m_times.reset();
    cancel();
    Q_EMIT activityChanged(); // The times are gone, whether or not a job was running.
}

} // namespace lloyd
