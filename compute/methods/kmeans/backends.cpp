#include "compute/methods/kmeans/backends.h"

#include "compute/methods/kmeans/cpu/assignment.h"
#include "compute/methods/kmeans/cpu/seed_distances.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/methods/kmeans/cuda/assignment.h"
#include "compute/methods/kmeans/cuda/seed_distances.h"
#endif

namespace lloyd {

std::unique_ptr<Assignment> makeAssignment(const Points& points, int k) {
#ifdef LLOYD_WITH_CUDA
    if (points.onDevice()) return std::make_unique<cuda::CudaAssignment>(points, k);
#endif
    return std::make_unique<cpu::CpuAssignment>(points, k);
}

std::unique_ptr<SeedDistances> makeSeedDistances(const Points& points) {
#ifdef LLOYD_WITH_CUDA
    if (cuda::PointStore* store = points.onDevice()) return cuda::makeSeedDistances(*store->context, *store);
#endif
    return cpu::makeSeedDistances(*points.onHost());
}

} // namespace lloyd
