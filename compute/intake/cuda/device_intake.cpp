#include "compute/intake/cuda/device_intake.h"

#include "compute/cuda/cuda_backend.h"
#include "compute/cuda/point_store.h"
#include "compute/data/source_passes.h"
#include "compute/data/weights.h"

namespace lloyd::cuda {
namespace {

/// The passes over columns that are on the device, wherever their rows come from.
class DeviceIntake : public IntakePasses {
public:
    DeviceIntake(Context& context, const RowSource& source)
        : m_context(context), m_source(source), m_store{&context, checkedShapeOf(source)} {}

    ~DeviceIntake() override {
        if (!m_store.values.data()) return;
        m_store.values = {}; // The rows were refused, or the work was cancelled.
        m_context.memory().trim();
    }

    std::optional<TakenIn> run(Pacer& pacer) try {
        Stopwatch watch(pacer);
        std::vector<std::string> notes;
        const Buffer<std::uint32_t> weights = integerWeights(m_source.weights, m_store.info, notes);
        // The pipeline's chunks pass through a ring on the device too.
        const std::size_t bytes = paddedRows(m_source.rows) * m_source.columns * sizeof(float);
        allocatePoints(m_store, std::min(bytes, m_context.pipeline().slots() * Pipeline::chunkBytes));
        if (m_store.streamed()) return {};
        m_context.clear(m_store.values);
        m_context.uploadSmall(weights.data(), m_store.weights.data(), weights.size() * sizeof(std::uint32_t));

        std::ranges::move(takeIn(m_source, *this, m_store.info, pacer), std::back_inserter(notes));
        m_store.formats = m_context.toDevice(m_store.info.formats);
        m_store.timings.preparation = watch.lap() - m_store.timings.upload;
        return TakenIn{makePoints(std::move(m_store)), std::move(notes)};
    } catch (const OutOfDeviceMemory&) { // Another program took the room in the meantime.
        return {};
    }

    std::vector<float> narrowedRows(std::span<const std::size_t> indices) override { return m_store.gather(indices); }

    std::vector<float> leastMagnitudes(std::span<const std::size_t> columns, Pacer& pacer) override {
        const auto list = m_context.toDevice(columns);
        const auto least = m_context.toDevice(std::vector<float>(columns.size(), INFINITY));
        m_store.forChunks(m_store.readingCost(), pacer, [&](const RowChunk& chunk) {
            findLeastMagnitudes(chunk.queue, chunk.points, chunk.rows, list.data(), list.size(), least.data());
        });
        return m_context.toHost(least);
    }

    std::vector<std::size_t> rowsBeyond(std::size_t column, double limit, std::size_t most, Pacer& pacer) override {
        const auto mask = m_context.zeros<std::uint32_t>(divideUp(m_source.rows, 32));
        m_store.forChunks(100.0 + 2 * m_context.device().doubleCost, pacer, [&](const RowChunk& chunk) {
            markRowsBeyond(chunk.queue, chunk.points.column(static_cast<int>(column)), chunk.rows, limit, mask.data());
        });
        pacer.poll();
        return markedRows(m_context.toHost(mask), most);
    }

    std::vector<ColumnMoments> moments(Pacer& pacer) override {
        const PointsView points = m_store.view();
        const auto blocks =
            m_context.allocate<MomentLanes>(divideUp(points.stride, MomentLanes::blockRows) * m_source.columns);
        const double blockCost = MomentLanes::blockRows * (40.0 + 14 * m_context.device().doubleCost);
        m_context.forRanges(blocks.size(), roundUp(m_context.itemsPerLaunch(blockCost), RowRange::alignment), pacer,
                            [&](RowRange range) { measureBlocks(m_context.queue(), points, range, blocks.data()); });
        return addUpBlocks(m_context.toHost(blocks), m_source.columns);
    }

protected:
    Context& m_context;
    const RowSource& m_source;
    PointStore m_store; ///< Nothing can evict it before it has become `Points`.
};

class SourceIntake : public DeviceIntake {
public:
    using DeviceIntake::DeviceIntake;

    Buffer<double> givenRows(std::span<const std::size_t> indices, Pacer& pacer) override {
        Buffer<double> cells(indices.size() * m_source.columns);
        readRows(m_source, indices, cells.data(), pacer);
        return cells;
    }

    RowBounds narrow(const Units& units, Pacer& pacer) override {
        const auto range = m_context.profile("upload");
        Stopwatch watch(pacer);
        pacer.report(Phase::Upload);
        const std::size_t rows = m_source.rows, columns = m_source.columns;
        // An odd number of cache lines keeps the columns of a chunk from competing for the same cache sets.
        constexpr std::size_t line = 16;
        const std::size_t fitting = Pipeline::chunkBytes / sizeof(float) / columns / line;
        const std::size_t step = line * std::min((fitting - 1) | 1, divideUp(rows, line) | 1);
        const std::size_t chunks = divideUp(rows, step), chunkBytes = step * columns * sizeof(float);
        const auto ring = m_context.allocate<float>(std::min(chunks, m_context.pipeline().slots()) * step * columns);

        BlockNarrower narrower(m_source, units);
        const auto issue = [&](const Chunk& chunk) {
            const std::size_t first = chunk.index * step, count = std::min(step, rows - first);
            parallelFor(count, narrower.blockRows(), [&](std::size_t begin, std::size_t end) {
                narrower.narrow(first + begin, end - begin, reinterpret_cast<float*>(chunk.host) + begin, step);
            });
            float* slot = ring.data() + chunk.slot * step * columns;
            chunk.upload(slot, chunkBytes);
            chunk.compute("place", [&](const Queue& queue) {
                placeChunk(queue, {.values = slot, .rows = count, .stride = step, .columns = static_cast<int>(columns)},
                           m_store.values.data() + first, paddedRows(rows));
            });
        };
        m_context.pipeline().run({chunks, chunkBytes, issue, {}, Phase::Upload}, pacer);
        m_store.timings.upload += watch.lap();
        return narrower.bounds();
    }
};

class MatrixIntake : public DeviceIntake {
public:
    MatrixIntake(Context& context, const RowSource& shape, MatrixReader& reader)
        : DeviceIntake(context, shape), m_reader(reader) {}

    Buffer<double> givenRows(std::span<const std::size_t> indices, Pacer& pacer) override {
        Buffer<double> cells(indices.size() * m_source.columns);
        m_reader.read(indices, cells.data(), pacer);
        return cells;
    }

    RowBounds narrow(const Units& units, Pacer& pacer) override {
        return m_reader.narrow(units, m_store.values.data(), pacer);
    }

private:
    MatrixReader& m_reader;
};

} // namespace

std::optional<TakenIn> takeInSource(Context& context, const RowSource& source, Pacer& pacer) {
    return SourceIntake(context, source).run(pacer);
}

std::optional<TakenIn> takeInMatrix(Context& context, const RowSource& shape, MatrixReader& reader, Pacer& pacer) {
    return MatrixIntake(context, shape, reader).run(pacer);
}

} // namespace lloyd::cuda
