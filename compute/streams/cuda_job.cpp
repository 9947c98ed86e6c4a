#include "compute/streams/cuda_job.h"

#include "compute/cuda/context.h"
#include "compute/cuda/kernels/pair_tiles.h"
#include "compute/methods/kmeans/cuda/centroid_upload.h"
#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

namespace lloyd::cuda {
namespace {

/// Unlike the pipeline, this job has memory for all chunks at once, so that they can be issued in any order and the
/// host has nothing to do but issue them.
class CudaChunkedJob : public ChunkedJob {
public:
    CudaChunkedJob(Context& context, const Workload& workload, int chunks, bool pinned)
        : m_context(context), m_workload(workload), m_chunks(static_cast<std::size_t>(chunks)) {
        const PointsView &rows = workload.tables.first, &others = workload.tables.second;
        const std::size_t inputCount = rows.rows * rows.columns, resultBytes = rows.rows * workload.resultBytesPerRow();
        context.memory().makeRoom(inputCount * sizeof(float) + resultBytes, "The job's input and result");
        m_input = {inputCount * sizeof(float), pinned};
        m_result = {resultBytes, pinned};
        m_deviceInput = context.allocate<float>(inputCount);
        m_deviceResult = context.allocate<std::byte>(resultBytes);
        m_word = context.allocate<int>(1);
        m_record = context.zeros<std::int64_t>(PassLog::FieldCount);

        // Each chunk's columns lie together, so that one copy moves it.
        for (std::size_t chunk = 0; chunk < m_chunks; ++chunk) {
            const RowRange range = rowsOf(chunk);
            copyRows(rows, range.begin, range.size(), hostInput(range), range.size());
        }
        std::vector<float> fixed(others.rows * others.columns);
        copyRows(others, 0, others.rows, fixed.data(), others.rows);
        m_others = workload.labelsOnly ? context.toDevice(groupCentroids(allRowsOf(others), others.columns))
                                       : context.toDevice(fixed);
    }

    std::vector<Span> run(const Issuing& issuing) override {
        const auto range = m_context.profile("streams experiment");
        std::memset(m_result.data(), 0xff, m_result.size());
        m_context.clear(m_deviceInput);
        m_context.clear(m_deviceResult);
        // The streams are kept between runs, so that a run does not pay for creating them and their events.
        if (!m_lanes || issuing != m_issuing)
            m_lanes = std::make_unique<Lanes>(issuing.streams, m_context.device(),
                                              issuing.defaultStreamCall ? cudaStreamDefault : cudaStreamNonBlocking);
        m_issuing = issuing;

        m_lanes->begin(m_context.queue().stream, true);
        constexpr std::array stages{SpanKind::Upload, SpanKind::Kernel, SpanKind::Download};
        const bool byChunk = issuing.order == IssueOrder::ChunkByChunk;
        try {
            for (std::size_t i = 0; i < stages.size() * m_chunks; ++i)
                issue(*m_lanes, stages.at(byChunk ? i % stages.size() : i / m_chunks),
                      byChunk ? i / stages.size() : i % m_chunks);
        } catch (...) {
            m_lanes->abandon();
            throw;
        }
        std::vector<Span> spans = m_lanes->finish();
        const double start = std::ranges::min(spans, {}, &Span::begin).begin;
        for (Span& span : spans) {
            span.begin -= start;
            span.end -= start;
        }
        return spans;
    }

    std::span<const std::byte> result() const override { return {m_result.data(), m_result.size()}; }
    int copyEngines() const override { return m_context.device().copyEngines; }

private:
    /// Chunks begin at multiples of four rows, which the kernels read at once.
    RowRange rowsOf(std::size_t chunk) const {
        const std::size_t quads = m_workload.tables.first.rows / 4;
        return {chunk * quads / m_chunks * 4, (chunk + 1) * quads / m_chunks * 4};
    }

    float* hostInput(RowRange rows) {
        return reinterpret_cast<float*>(m_input.data()) + rows.begin * m_workload.tables.first.columns;
    }

    void issue(Lanes& lanes, SpanKind stage, std::size_t chunk) {
        const RowRange rows = rowsOf(chunk);
        const int columns = m_workload.tables.first.columns;
        const std::size_t rowBytes = m_workload.resultBytesPerRow();
        float* input = m_deviceInput.data() + rows.begin * columns;
        std::byte* result = m_deviceResult.data() + rows.begin * rowBytes;
        if (stage == SpanKind::Upload)
            return lanes.upload(chunk, hostInput(rows), input, rows.size() * columns * sizeof(float));
        if (stage == SpanKind::Download)
            return lanes.download(chunk, result, m_result.data() + rows.begin * rowBytes, rows.size() * rowBytes);
        const PointsView points{.values = input, .rows = rows.size(), .stride = rows.size(), .columns = columns};
        lanes.compute(chunk, "kernel", [&](const Queue& queue) { compute(queue, points, result); });
        if (m_issuing.defaultStreamCall) lanes.callOnDefaultStream(chunk, m_word.data());
    }

    void compute(const Queue& queue, const PointsView& points, std::byte* result) const {
        PairView view = m_workload.tables;
        if (m_workload.labelsOnly)
            return assignWide(queue,
                              Batch::forLabels(points, {reinterpret_cast<std::uint8_t*>(result), true},
                                               static_cast<int>(view.second.rows), m_others.data(), m_record.data()),
                              0, {0, points.rows});
        view.first = points;
        view.second.values = m_others.data();
        view.second.stride = view.second.rows;
        computePairTile(queue, view, {0, points.rows, 0, view.second.rows}, reinterpret_cast<float*>(result));
    }

    Context& m_context;
    Workload m_workload;
    std::size_t m_chunks;
    HostMemory m_input, m_result;
    DeviceBuffer<float> m_deviceInput, m_others;
    DeviceBuffer<std::byte> m_deviceResult;
    DeviceBuffer<int> m_word;
    DeviceBuffer<std::int64_t> m_record; ///< A pass record for the kernel. It is never read: no point is far.
    Issuing m_issuing;
    std::unique_ptr<Lanes> m_lanes;
};

} // namespace

std::unique_ptr<ChunkedJob> makeChunkedJob(Context& context, const Workload& workload, int chunks, bool pinned) {
    return std::make_unique<CudaChunkedJob>(context, workload, chunks, pinned);
}

} // namespace lloyd::cuda
