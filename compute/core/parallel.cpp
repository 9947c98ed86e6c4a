#include "compute/core/parallel.h"

#include "compute/core/portable.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace lloyd {
namespace {

void runChunks(std::size_t first, std::size_t last, std::size_t count, std::size_t grain, const RangeFunction& body) {
    const auto run = [&](std::size_t chunk) { body(chunk * grain, std::min(count, (chunk + 1) * grain)); };
    if (last - first == 1)
        run(first);
    else
        tbb::parallel_for(first, last, run);
}

/// Runs the loop in slices, each sized from the time that the one before took. The first slice is small, and smaller
/// still for a small grain, since that usually means expensive items.
void runSlices(std::size_t count, std::size_t grain, const Pacer& pacer, const RangeFunction& body,
               const std::function<void(double)>& between) {
    const std::size_t chunks = divideUp(count, grain);
    const auto threads = static_cast<std::size_t>(threadCount());
    std::size_t slice = std::clamp<std::size_t>(grain / 64, 1, 8) * threads;
    for (std::size_t first = 0; first < chunks;) {
        const std::size_t last = std::min(chunks, first + slice);
        Stopwatch watch(pacer);
        runChunks(first, last, count, grain, body);
        const double growth = std::min(64.0, Pacer::sliceMilliseconds / watch.lap());
        slice = std::max(threads, static_cast<std::size_t>(static_cast<double>(slice) * growth));
        first = last;
        between(static_cast<double>(first) / static_cast<double>(chunks));
    }
}

} // namespace

void parallelFor(std::size_t count, std::size_t grain, const RangeFunction& body) {
    runChunks(0, divideUp(count, grain), count, grain, body);
}

void parallelFor(std::size_t count, std::size_t grain, Pacer& pacer, const RangeFunction& body) {
    runSlices(count, grain, pacer, body, [&](double) { pacer.poll(); });
}

void parallelFor(std::size_t count, std::size_t grain, Pacer& pacer, Phase phase, const RangeFunction& body) {
    runSlices(count, grain, pacer, body, [&](double done) { pacer.report(phase, done); });
}

int threadCount() {
    const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(tbb::this_task_arena::max_concurrency(), static_cast<int>(allowed));
}

struct ThreadLimit::Control : tbb::global_control {
    explicit Control(int threads) : global_control(max_allowed_parallelism, static_cast<std::size_t>(threads)) {}
};

ThreadLimit::ThreadLimit(int threads) : m_control(threads > 0 ? std::make_unique<Control>(threads) : nullptr) {}

ThreadLimit::~ThreadLimit() = default;

void withThreads(int threads, const std::function<void()>& work) {
    if (threads <= 0) return work();
    const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    tbb::task_arena(std::min(threads, static_cast<int>(allowed))).execute(work);
}

} // namespace lloyd
