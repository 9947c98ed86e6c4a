#include "compute/backend/backend.h"

#include "compute/core/text.h"
#include "compute/cpu/cpu_backend.h"
#include "compute/streams/chunked_job.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/cuda_backend.h"
#endif

#include <limits>

namespace lloyd {

ClusterSums Assignment::assign(std::span<const float> centroids, Pacer& pacer) {
    std::vector<ClusterSums> sums;
    iterate(centroids, {}, [&](const Pass& pass) { return sums.push_back(pass.sums.copy(pacer)), false; }, pacer);
    return std::move(sums.front());
}

double Assignment::greatestDistance(std::span<const float> centroids, Pacer& pacer) {
    FarGroup all;
    for (const FarGroup& group : farthest(centroids, {}, std::numeric_limits<double>::infinity(), pacer))
        all.add(group);
    return all.first.distance;
}

namespace {

std::unique_ptr<Backend> openGpu([[maybe_unused]] const Chunking& chunking) {
#ifdef LLOYD_WITH_CUDA
    return cuda::makeBackend(chunking);
#else
    throw DeviceError("This build has no CUDA backend, because it was made without nvcc.");
#endif
}

} // namespace

void checkStreamCount(int streams) {
    if (streams < 1 || streams > Chunking::mostStreams)
        throw Error("The number of streams must be from 1 to " + grouped(Chunking::mostStreams) + ".");
}

std::unique_ptr<ChunkedJob> Backend::makeChunkedJob(const Workload&, int, bool) {
    throw DeviceError("Streams need a GPU.");
}

OpenedBackend openBackend(BackendChoice choice) {
    return openBackendWith(choice, {});
}

OpenedBackend openBackendWith(BackendChoice choice, const Chunking& chunking) {
    checkStreamCount(chunking.streams);
    if (choice == BackendChoice::Cpu) return {cpu::makeBackend(), {}};
    try {
        return {openGpu(chunking), {}};
    } catch (const DeviceError& error) {
        if (choice == BackendChoice::Cuda) throw;
        return {cpu::makeBackend(), error.what()};
    }
}

} // namespace lloyd
