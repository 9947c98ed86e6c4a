#include "compute/cuda/point_store.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/cuda/kernels/row_lookup.h"

namespace lloyd::cuda {
namespace {

/// A run's memory per row: the seeding's distance, and the labels of the current start and of the best one so far.
constexpr std::size_t workingBytesPerRow = 8;

constexpr std::size_t streamedChunkBytes = 16 << 20;

std::size_t bytesPerRow(const PointsView& points) {
    return (points.columns + (points.weights ? 1 : 0)) * sizeof(float);
}

/// The ring's buffers on the device take up to half of the room, which leaves the rest to the centroids and their sums.
std::size_t rowsPerChunk(Context& context, const PointsView& points) {
    const std::size_t shares = 2 * context.pipeline().slots(), least = RowRange::alignment * bytesPerRow(points);
    context.memory().makeRoom(shares * least, "Chunks of " + counted(RowRange::alignment, "row"));
    const std::size_t bytes = context.memory().room(shares * std::max(least, streamedChunkBytes)) / shares;
    return std::max<std::size_t>(1, bytes / least) * RowRange::alignment;
}

/// Halves `rows` until the ring's buffers fit, since free memory may be fragmented or taken by another program.
DeviceBuffer<float> allocateRing(Context& context, const PointsView& points, std::size_t& rows) {
    for (;; rows = roundUp(rows / 2, RowRange::alignment)) {
        try {
            return context.allocate<float>(context.pipeline().slots() * rows * bytesPerRow(points) / sizeof(float));
        } catch (const OutOfDeviceMemory&) {
            if (rows == RowRange::alignment) throw;
        }
    }
}

void streamChunks(const PointStore& store, RowRange range, ChunkLimits limits, Pacer& pacer,
                  const std::function<void(const RowChunk&)>& launch) {
    Context& context = *store.context;
    const PointsView& host = store.host.view;
    std::size_t step = std::min(limits.rows, rowsPerChunk(context, host));
    const DeviceBuffer<float> ring = allocateRing(context, host, step);
    const std::size_t slotFloats = ring.size() / context.pipeline().slots();

    const auto issue = [&](const Chunk& chunk) {
        const RowRange rows{range.begin + chunk.index * step,
                            std::min(range.end, range.begin + (chunk.index + 1) * step)};
        PointsView points = store.view();
        points.stride = roundUp(rows.size(), rowAlignment);
        const std::size_t valueCount = points.stride * host.columns;
        auto* staged = reinterpret_cast<float*>(chunk.host);
        copyRows(host, rows.begin, points.stride, staged, points.stride);
        if (host.weights) copyOnHost(host.weights + rows.begin, staged + valueCount, points.stride * sizeof(float));

        float* slot = ring.data() + chunk.slot * slotFloats;
        chunk.upload(slot, points.stride * bytesPerRow(host));
        points.values = slot - rows.begin;
        if (host.weights) points.weights = reinterpret_cast<std::uint32_t*>(slot + valueCount) - rows.begin;
        if (limits.slots == 1 && chunk.index > 0) chunk.follow(chunk.lanes.streamOf(chunk.index - 1));
        chunk.compute("pass", [&](const Queue& queue) { launch({queue, points, rows, chunk.slot % limits.slots}); });
    };
    context.pipeline().run({divideUp(range.size(), step), slotFloats * sizeof(float), issue}, pacer);
}

/// Copies without the pipeline, since memory may have run out in the middle of one of its jobs.
template <typename T>
Buffer<T> fetch(const Context& context, const DeviceBuffer<T>& device) {
    if (device.size() == 0) return {};
    Buffer<T> host(device.size());
    faultIn(host.data(), host.size() * sizeof(T));
    checkCuda(cudaMemcpyAsync(host.data(), device.data(), device.size() * sizeof(T), cudaMemcpyDeviceToHost,
                              context.queue().stream));
    context.synchronize();
    return host;
}

} // namespace

bool PointStore::tryOnDevice(const std::function<void()>& work) {
    if (streamed()) return false;
    try {
        const Hold hold(*this);
        work();
        return true;
    } catch (const OutOfDeviceMemory&) {
        if (holds > 0) throw;
    }
    evict();
    return false;
}

std::size_t PointStore::evictableBytes() const {
    return holds > 0 ? 0 : (values.size() + weights.size() + colorOfPixel.size()) * sizeof(float);
}

const PointsView& PointStore::onHost() {
    if (host.owner) return host.view;
    struct Copy {
        std::vector<ColumnFormat> formats;
        Buffer<float> values;
        Buffer<std::uint32_t> weights, colorOfPixel;
    };
    requireHostMemory(static_cast<double>((values.size() + weights.size() + colorOfPixel.size()) * sizeof(float)),
                      isImage() ? "The colours of " + counted(colorOfPixel.size(), "pixel")
                                : counted(info.rows, "row") + " of " + counted(info.columns, "column"));
    const auto copy = std::make_shared<const Copy>(
        Copy{info.formats, fetch(*context, values), fetch(*context, weights), fetch(*context, colorOfPixel)});
    host = {copy, viewOf(info, copy->values.data(), copy->weights.data(), copy->formats.data()), copy->colorOfPixel};
    return host.view;
}

std::vector<float> PointStore::gather(std::span<const std::size_t> indices) const {
    const auto list = context->toDevice(indices);
    const auto gathered = context->allocate<float>(indices.size() * info.columns);
    gatherRows(context->queue(), view(), list.data(), indices.size(), gathered.data());
    return context->toHost(gathered);
}

void PointStore::evict() {
    onHost();
    values = {};
    weights = {};
    colorOfPixel = {};
    context->memory().release();
}

std::size_t PointStore::chunkRows(double operationsPerRow) const {
    return roundUp(std::min(info.rows, context->itemsPerLaunch(operationsPerRow)), RowRange::alignment);
}

void PointStore::forChunks(ChunkLimits limits, Pacer& pacer, const std::function<void(const RowChunk&)>& launch) const {
    if (streamed()) return streamChunks(*this, {0, info.rows}, limits, pacer, launch);
    context->forRanges(info.rows, limits.rows, pacer, [&](RowRange rows) {
        if (streamed()) // A job that ran within a poll has evicted the points.
            streamChunks(*this, rows, limits, pacer, launch);
        else
            launch({context->queue(), view(), rows});
    });
}

void allocatePoints(PointStore& store, std::size_t moreBytes) {
    Context& context = *store.context;
    const std::size_t stride = paddedRows(store.info.rows);
    const std::size_t values = stride * store.info.columns, weights = store.info.weighted ? stride : 0;
    try {
        if (context.memory().canSpare((values + weights) * sizeof(float) + stride * workingBytesPerRow + moreBytes)) {
            store.weights = context.allocate<std::uint32_t>(weights);
            store.values = context.allocate<float>(values);
        }
    } catch (const OutOfDeviceMemory&) { // Another program took the room in the meantime.
        store.weights = {};
    }
}

PointStore storePoints(Context& context, PointsInfo info, HostPoints host, Pacer& pacer) {
    Stopwatch watch(pacer);
    PointStore store{&context, std::move(info), {}, std::move(host)};
    const PointsView& points = store.host.view;
    store.formats = context.toDevice(store.info.formats);
    allocatePoints(store);
    if (store.streamed()) {
        rowsPerChunk(context, points); // Throws now if not even the smallest chunks fit.
        return store;
    }
    context.upload(points.values, store.values.data(), store.values.size() * sizeof(float), pacer);
    context.upload(points.weights, store.weights.data(), store.weights.size() * sizeof(std::uint32_t), pacer);
    store.timings.upload = watch.lap();
    return store;
}

} // namespace lloyd::cuda
