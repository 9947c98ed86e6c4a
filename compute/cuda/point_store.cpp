#include "compute/cuda/point_store.h"

#include "compute/core/text.h"

namespace lloyd::cuda {
namespace {

/// The seeding's distances, and the labels of a run and of the best one so far.
constexpr std::size_t workingBytesPerRow = 8;

constexpr std::size_t streamedChunkBytes = 16 << 20;

std::size_t bytesPerRow(const PointsView& points) {
    return (points.columns + (points.weights ? 1 : 0)) * sizeof(float);
}

/// The ring's buffers on the device take up to half of the room, which leaves the rest to the centroids and their sums.
std::size_t rowsPerChunk(Context& context, const PointsView& points) {
    const std::size_t shares = 2 * context.pipeline().slots(), least = RowRange::alignment * bytesPerRow(points);
    context.requireRoom(shares * least, "Chunks of " + counted(RowRange::alignment, "row"));
    const std::size_t bytes = context.room(shares * std::max(least, streamedChunkBytes)) / shares;
    return std::max<std::size_t>(1, bytes / least) * RowRange::alignment;
}

void streamChunks(const PointStore& store, std::size_t mostRows, Pacer& pacer,
                  const std::function<void(const RowChunk&)>& launch) {
    Context& context = *store.context;
    const PointsView& host = store.host.view;
    const std::size_t step = std::min(mostRows, rowsPerChunk(context, host));
    const std::size_t slotFloats = step * bytesPerRow(host) / sizeof(float);
    const auto ring = context.allocate<float>(context.pipeline().slots() * slotFloats);

    const auto issue = [&](const Chunk& chunk) {
        const RowRange rows{chunk.index * step, std::min(host.rows, (chunk.index + 1) * step)};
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
        chunk.compute("pass", [&](const Queue& queue) { launch({queue, points, rows, chunk.slot}); });
    };
    context.pipeline().run({divideUp(host.rows, step), slotFloats * sizeof(float), issue}, pacer);
}

} // namespace

std::size_t PointStore::chunkRows(double operationsPerRow) const {
    return roundUp(std::min(info.rows, context->itemsPerLaunch(operationsPerRow)), RowRange::alignment);
}

void PointStore::forChunks(double operationsPerRow, Pacer& pacer,
                           const std::function<void(const RowChunk&)>& launch) const {
    const std::size_t step = chunkRows(operationsPerRow);
    if (streamed()) return streamChunks(*this, step, pacer, launch);
    for (std::size_t begin = 0; begin < info.rows; begin += step) {
        if (begin > 0) {
            context->synchronize();
            pacer.poll();
        }
        launch({context->queue(), view(), {begin, std::min(info.rows, begin + step)}});
    }
}

PointStore storePoints(Context& context, PointsInfo info, HostPoints host, Pacer& pacer) {
    Stopwatch watch(pacer);
    PointStore store{&context, std::move(info), {}, std::move(host)};
    const PointsView& points = store.host.view;
    store.formats = context.toDevice(store.info.formats);
    const std::size_t needed = points.stride * (bytesPerRow(points) + workingBytesPerRow);
    if (context.room(needed) < needed) {
        rowsPerChunk(context, points); // So that too little room is reported now.
        return store;
    }
    store.values = context.allocate<float>(points.stride * points.columns);
    store.weights = context.allocate<std::uint32_t>(points.weights ? points.stride : 0);
    context.upload(points.values, store.values.data(), store.values.size() * sizeof(float), pacer);
    context.upload(points.weights, store.weights.data(), store.weights.size() * sizeof(std::uint32_t), pacer);
    store.timings.upload = watch.lap();
    return store;
}

} // namespace lloyd::cuda
