#pragma once

#include "compute/cuda/context.h"

namespace lloyd::cuda {

/// The rows of one launch. `points` is indexed like the whole set, but only `rows` may be read.
struct RowChunk {
    Queue queue;
    PointsView points;
    RowRange rows;
    std::size_t slot = 0; ///< Launches that may run at the same time differ in this.
};

/// Points in host memory.
struct HostPoints {
    std::shared_ptr<const void> owner;
    PointsView view;
    std::span<const std::uint32_t> colorOfPixel = {};
};

/// A set of points for kernels to read: in device memory or, where they do not fit, streamed from the host in every
/// pass.
struct PointStore {
    Context* context = nullptr;
    PointsInfo info = {};
    Timings timings = {};
    HostPoints host = {}; ///< Empty for an image that is on the device.
    DeviceBuffer<ColumnFormat> formats = {};
    DeviceBuffer<float> values = {}; ///< Empty if the points are streamed, as are the next two.
    DeviceBuffer<std::uint32_t> weights = {};
    DeviceBuffer<std::uint32_t> colorOfPixel = {}; ///< Empty unless the points are an image's colours.

    bool streamed() const { return values.size() == 0; }

    bool isImage() const { return colorOfPixel.size() > 0 || !host.colorOfPixel.empty(); }

    /// If the points are streamed, this gives their shape alone.
    PointsView view() const { return viewOf(info, values.data(), weights.data(), formats.data()); }

    /// A pass that only reads the rows is bound by memory; this is what a row then costs, in instructions' worth.
    double readingCost() const { return 50.0 * static_cast<double>(info.columns + 1); }

    /// An uninitialised array that grows with the rows. For streamed points it lies in pinned host memory.
    template <typename T>
    DeviceBuffer<T> allocateForRows(std::size_t count) const {
        if (!streamed()) return context->allocate<T>(count);
        return {makePinned(count * sizeof(T)).release(), count, nullptr};
    }

    /// The most rows in a chunk of `forChunks`, and how many chunks may be in flight.
    std::size_t chunkRows(double operationsPerRow) const;
    std::size_t chunkSlots() const { return streamed() ? context->pipeline().slots() : 1; }

    /// Calls `launch` for consecutive chunks of rows, each short enough for one launch, and polls between them. Later
    /// work on the main stream comes after them all.
    void forChunks(double operationsPerRow, Pacer& pacer, const std::function<void(const RowChunk&)>& launch) const;
};

/// Uploads the points if there is room for them and for a run on them.
PointStore storePoints(Context& context, PointsInfo info, HostPoints host, Pacer& pacer);

} // namespace lloyd::cuda
