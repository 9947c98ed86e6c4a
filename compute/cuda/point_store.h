#pragma once

#include "compute/cuda/context.h"

#include <algorithm>

namespace lloyd::cuda {

/// The rows of one launch. `points` is indexed like the whole set, but only `rows` may be read.
struct RowChunk {
    Queue queue;
    PointsView points;
    RowRange rows;
    std::size_t slot = 0; ///< Launches that may run concurrently have different slots.
};

/// The limits for which the caller of `PointStore::forChunks` has allocated its scratch memory.
struct ChunkLimits {
    std::size_t rows;  ///< The most rows in a chunk: a multiple of `RowRange::alignment`.
    std::size_t slots; ///< From `PointStore::chunkSlots`, or 1 to have the launches run one after the other.
};

/// Points in host memory.
struct HostPoints {
    std::shared_ptr<const void> owner;
    PointsView view;
    std::span<const std::uint32_t> colorOfPixel = {};
};

/// A set of points for kernels to read: in device memory or, where they do not fit, streamed from the host in every
/// pass. Points on the device become streamed ones when memory runs out, which can happen at any allocation or poll.
struct PointStore {
    /// A guard that prevents eviction of the points while it lives.
    class Hold {
    public:
        explicit Hold(PointStore& points) : m_points(points) { ++points.holds; }
        ~Hold() { --m_points.holds; }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;

    private:
        PointStore& m_points;
    };

    Context* context = nullptr;
    PointsInfo info = {};
    Timings timings = {};
    HostPoints host = {}; ///< Empty while the points lie only on the device: see `onHost`.
    DeviceBuffer<ColumnFormat> formats = {};
    DeviceBuffer<float> values = {}; ///< Empty if the points are streamed, as are the next two.
    DeviceBuffer<std::uint32_t> weights = {};
    DeviceBuffer<std::uint32_t> colorOfPixel = {}; ///< Empty unless the points are an image's colours.
    int holds = 0;

    bool streamed() const { return values.size() == 0; }

    bool isImage() const { return colorOfPixel.size() > 0 || !host.colorOfPixel.empty(); }

    /// Returns a view of the device arrays. For streamed points only the view's shape is valid.
    PointsView view() const { return viewOf(info, values.data(), weights.data(), formats.data()); }

    /// The cost of a row, in equivalent instructions, in a memory-bound pass that only reads the rows.
    double readingCost() const { return 50.0 * static_cast<double>(info.columns + 1); }

    /// The cost of a row in a pass that may move every row to another cluster, which computes its sum terms in double.
    double movingCost() const { return doubleCost(info.words == 1 ? 3 : 9); }

    /// The cost of a row in a pass that does `operations` double-precision operations for each coordinate.
    double doubleCost(int operations) const {
        return std::max(readingCost(),
                        static_cast<double>((info.columns + 1) * operations * context->device().doubleCost));
    }

    /// Allocates an uninitialised per-row array: on the device, or in pinned host memory for streamed points.
    template <typename T>
    DeviceBuffer<T> allocateForRows(std::size_t count) {
        DeviceBuffer<T> buffer;
        if (tryOnDevice([&] { buffer = context->allocate<T>(count); })) return buffer;
        return {makePinned(count * sizeof(T)).release(), count, nullptr};
    }

    /// Runs `work` with the points held on the device. Returns false if they are already streamed, or if `work` ran out
    /// of memory, in which case they are streamed from now on.
    bool tryOnDevice(const std::function<void()>& work);

    /// Returns the points in host memory, and first downloads them if they are not there yet.
    const PointsView& onHost();

    /// Downloads the rows at `indices`, row-major. The points must be on the device, and stay there meanwhile.
    std::vector<float> gather(std::span<const std::size_t> indices) const;

    /// These two implement `Evictable` for the store's owner.
    std::size_t evictableBytes() const;
    void evict();

    /// These give the rows that fill a launch of about one slice, and the number of chunks that may be in flight.
    std::size_t chunkRows(double operationsPerRow) const;
    std::size_t chunkSlots() const { return streamed() ? context->pipeline().slots() : 1; }

    /// Calls `launch` for consecutive chunks of rows, each short enough for one launch, and polls between them. Later
    /// work on the main stream comes after them all.
    void forChunks(ChunkLimits limits, Pacer& pacer, const std::function<void(const RowChunk&)>& launch) const;
    void forChunks(double operationsPerRow, Pacer& pacer, const std::function<void(const RowChunk&)>& launch) const {
        forChunks({chunkRows(operationsPerRow), chunkSlots()}, pacer, launch);
    }
};

/// Allocates `values` and `weights` if there is room for them, for a run on them, and for `moreBytes`. Otherwise the
/// store stays streamed.
void allocatePoints(PointStore& store, std::size_t moreBytes = 0);

/// Uploads the points if there is room for them and for a run on them.
PointStore storePoints(Context& context, PointsInfo info, HostPoints host, Pacer& pacer);

} // namespace lloyd::cuda
