#pragma once

#include "compute/backend/picture.h"
#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"
#include "compute/data/dataset.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

// A backend holds points and labels where it computes, and knows no method. A method's own loops and kernels reach that
// memory through `Points::onHost` and `Points::onDevice`. Both backends give the same bits from every function here.
//
// A backend and all that it makes are used by one thread at a time. Each object must be destroyed before the one that
// made it. Every call has finished its work when it returns. Points are row-major, in the engine's units.

namespace lloyd {

class Pairs;
class PairTables;
class Timeline;

namespace cuda {
class Context;
struct PointStore;
} // namespace cuda

/// A label for each row of some `Points`, in the memory of their backend.
class BackendLabels {
public:
    explicit BackendLabels(int count) : m_count(count) {}
    virtual ~BackendLabels() = default;

    /// Labels range from 0 to one less than this.
    int count() const { return m_count; }

    /// The labels in the backend's memory, padded like a column.
    virtual LabelsView view() const = 0;

    /// Copies labels in from the host. They must have been made for the same `count`.
    virtual void setLabels(const Labels& labels, Pacer& pacer) = 0;
    virtual Labels rowLabels(Pacer& pacer) const = 0;

    /// The label of each pixel, for the points of an image.
    virtual Labels pixelLabels(Pacer& pacer) const = 0;

private:
    int m_count;
};

/// Returns the view of `labels`, or an empty view if it is null.
inline LabelsView viewOf(const BackendLabels* labels) {
    return labels ? labels->view() : LabelsView{};
}

/// A set of points held where the backend computes.
class Points {
public:
    virtual ~Points() = default;

    virtual const PointsInfo& info() const = 0;

    /// How long the points' preparation and upload took.
    virtual Timings loadTimings() const = 0;

    /// Whether the points are too large for the device, and so are uploaded in chunks for every pass.
    virtual bool streamed() const = 0;

    virtual std::vector<float> rows(std::span<const std::size_t> indices) const = 0;

    /// The weight of every row. The points must be `PointsInfo::weighted`.
    virtual Buffer<std::uint32_t> weights(Pacer& pacer) const = 0;

    /// The total weight of the rows that are exactly `point`.
    virtual std::uint64_t weightAt(std::span<const float> point, Pacer& pacer) const = 0;

    /// Makes room for labels from 0 to `count` - 1, which are uninitialised.
    virtual std::unique_ptr<BackendLabels> makeLabels(int count) const = 0;

    /// Exactly one of these two is not null: the first on the CPU backend, and the second on the CUDA backend.
    virtual const PointsView* onHost() const { return nullptr; }
    virtual cuda::PointStore* onDevice() const { return nullptr; }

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

    /// The stream and memory pool of the CUDA backend. Null on the CPU backend.
    virtual cuda::Context* context() { return nullptr; }

    /// The most device memory that was in use since the last call, in bytes.
    virtual std::size_t takePeakMemory() { return 0; }
};

/// How the CUDA backend moves data in chunks. It has no effect on any result.
struct Chunking {
    static constexpr int mostStreams = 8;

    int streams = 4;
    bool pageable = false; ///< Uses pageable memory for the pipeline's ring, to show what that costs.
    /// The most device memory for what grows with the rows; 0 means whatever is free. Centroids, their sums and
    /// pictures count towards it, but are never refused.
    std::size_t deviceBytes = 0;
    Timeline* timeline = nullptr; ///< If set, it gets a span for each step, and must outlive the backend.
};

/// Throws an `Error` unless `streams` is from 1 to `Chunking::mostStreams`.
void checkStreamCount(int streams);

} // namespace lloyd
