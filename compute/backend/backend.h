#pragma once

#include "compute/backend/picture.h"
#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"
#include "compute/data/dataset.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"
#include "compute/methods/kmeans/rules/inertia_bins.h"
#include "compute/methods/kmeans/rules/repair_rule.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

// What a backend provides: the passes over the data, and nothing that decides. Both backends give the same bits from
// every function here.
//
// A backend and all that it makes belong to one thread. Each object must be destroyed before the one that made it.
// Every call has finished its work when it returns. Centroids and points are row-major, in the engine's units.

namespace lloyd {

class ChunkedJob;
class Pairs;
class PairTables;
class Timeline;
struct Workload;

/// What one assignment pass found.
struct Pass {
    const ClusterSums& sums;
    std::uint64_t moved = 0; ///< Points whose label changed, each counted by its weight but at least once.
    double milliseconds = 0;
    const InertiaBins* inertia = nullptr; ///< See `PassPlan::closes`.
};

/// Takes a pass, which is valid during the call alone, and returns whether it wants more.
using PassSink = std::function<bool(const Pass&)>;

struct PassPlan {
    int maxPasses = 1;
    int locked = 0;        ///< The first so many centroids never move, and may be empty.
    bool stopEarly = true; ///< Whether a pass that moves no point is the last.
    /// Whether the run ends with the last of `maxPasses`. A backend may then sum the inertia in that pass.
    bool closes = false;
};

/// A label for each of a set of points, and the sums of the clusters that those make.
class Assignment {
public:
    virtual ~Assignment() = default;

    /// Assigns the points to `centroids`, moves each centroid to its mean, and so on for a batch of passes. Makes at
    /// least one, and none after one for which `endsBatch` holds. In the first pass ever, all points move.
    ///
    /// A GPU runs ahead of `sink`. Returns false if it made passes that `sink` no longer wanted: the labels are then
    /// stale, and `iterate` must not follow.
    virtual bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink,
                         Pacer& pacer) = 0;

    /// One pass.
    ClusterSums assign(std::span<const float> centroids, Pacer& pacer);

    /// Frees what only a long run of passes has a use for.
    virtual void trim() {}

    /// Labels each point with its nearest centroid and keeps no sums, so `iterate` must not follow.
    virtual void relabel(std::span<const float> centroids, Pacer& pacer) = 0;

    /// Takes labels from elsewhere, such as the true components of blobs. `iterate` must not follow.
    virtual void setLabels(const Labels& labels, Pacer& pacer) = 0;

    /// The weighted squared distances from the points to the centroids they are labelled with, summed exactly.
    virtual InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) = 0;

    /// The same for each cluster alone, as the sum of its points' `errorTerm`s.
    virtual std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) = 0;

    /// Splits the rows into groups as it sees fit, and finds the point farthest from its centroid in each. See
    /// `RepairRule` for which are left out.
    virtual std::vector<FarGroup> farthest(std::span<const float> centroids, std::span<const float> passedOver,
                                           double ceiling, Pacer& pacer) = 0;

    /// The greatest squared distance from a point to its centroid.
    double greatestDistance(std::span<const float> centroids, Pacer& pacer);

    virtual Labels rowLabels(Pacer& pacer) const = 0;

    /// The label of each pixel, for the points of an image.
    virtual Labels pixelLabels(Pacer& pacer) const = 0;
};

/// Each point's squared distance to the nearest seed so far. A point's chance of being drawn is that times its weight.
///
/// Sums of chances are float32 in a fixed order, so that they repeat: see `seed_tiles.h`.
class SeedDistances {
public:
    virtual ~SeedDistances() = default;

    /// Takes `newSeed` in (if not empty). Returns, for each of `candidates`, the sum of chances in each tile were that
    /// candidate a seed too. With no candidates it returns the one list of sums as they stand. Before any seed, a
    /// point's chance is its weight.
    virtual std::vector<float> tileSums(std::span<const float> newSeed, std::span<const float> candidates,
                                        Pacer& pacer) = 0;

    /// The chance of every row of each of `tiles` (0 past the last row), were `candidate` (if not empty) a seed too.
    virtual std::vector<float> chances(std::span<const std::size_t> tiles, std::span<const float> candidate) = 0;
};

/// A set of points held where the backend computes.
class Points {
public:
    virtual ~Points() = default;

    virtual const PointsInfo& info() const = 0;

    /// The upload and preparation that it took to get here.
    virtual Timings loadTimings() const = 0;

    /// Whether they do not fit on the device, and so go there in chunks for every pass.
    virtual bool streamed() const = 0;

    virtual std::vector<float> rows(std::span<const std::size_t> indices) const = 0;

    /// The total weight of the rows that are exactly `point`.
    virtual std::uint64_t weightAt(std::span<const float> point, Pacer& pacer) const = 0;

    /// Its labels mean nothing until `iterate`, `relabel` or `setLabels`.
    virtual std::unique_ptr<Assignment> makeAssignment(int k) const = 0;
    virtual std::unique_ptr<SeedDistances> makeSeedDistances() const = 0;

    /// width x height premultiplied 0xAARRGGBB pixels, clear where no point falls.
    virtual Buffer<std::uint32_t> draw(const PictureRequest& request, Pacer& pacer) const = 0;
};

class Backend {
public:
    virtual ~Backend() = default;

    virtual std::string name() const = 0;       ///< "cuda" or "cpu".
    virtual std::string deviceName() const = 0; ///< "NVIDIA H100 80GB HBM3", or the processor's name.
    virtual std::string details() const = 0;    ///< "85 GB, compute capability 9.0", or "2 threads, AVX2".

    virtual std::unique_ptr<Points> load(std::shared_ptr<const Dataset> dataset, Pacer& pacer) = 0;

    /// An image's distinct colours in ascending order, weighted by their pixel counts; see `color_point.h` for their
    /// coordinates. `pixels` is not needed after the call.
    virtual std::unique_ptr<Points> loadImage(Pixels pixels, Pacer& pacer, ColorSpace space = ColorSpace::Srgb) = 0;

    /// `tables` must outlive the result.
    virtual std::unique_ptr<Pairs> loadPairs(const PairTables& tables, Pacer& pacer) = 0;

    /// For experiments with streams. A backend that has none throws a `DeviceError`.
    virtual std::unique_ptr<ChunkedJob> makeChunkedJob(const Workload& workload, int chunks, bool pinned);

    /// The most device memory that was in use since the last call, in bytes.
    virtual std::size_t takePeakMemory() { return 0; }
};

/// How the CUDA backend moves data in chunks. It has no effect on any result.
struct Chunking {
    static constexpr int mostStreams = 8;

    int streams = 4;
    bool pageable = false; ///< Makes the ring of ordinary memory, to show what that costs.
    /// The most device memory for what grows with the rows; 0 means whatever is free. Centroids, their sums and
    /// pictures count towards it, but are never refused.
    std::size_t deviceBytes = 0;
    Timeline* timeline = nullptr; ///< If set, it gets a span for each step, and must outlive the backend.
};

/// Throws an `Error` if it is out of range.
void checkStreamCount(int streams);

struct OpenedBackend {
    std::unique_ptr<Backend> backend;
    std::string whyNoGpu; ///< A sentence, where `Auto` had to settle for the CPU.
};

/// Opening the GPU takes about a third of a second the first time. `Cuda` throws a `DeviceError` that says why not.
OpenedBackend openBackend(BackendChoice choice);
OpenedBackend openBackendWith(BackendChoice choice, const Chunking& chunking);

} // namespace lloyd
