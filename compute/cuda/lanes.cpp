#include "compute/cuda/lanes.h"

#include <algorithm>

namespace lloyd::cuda {
namespace {

/// Removes the time spent waiting for the bus from the spans of copies. A copy's begin event fires when its stream is
/// ready, but copies in one direction are serialized, so each really starts no earlier than the previous one ended.
void leaveOutWaiting(std::vector<Span>& spans) {
    std::ranges::stable_sort(spans, {}, &Span::end);
    for (const SpanKind direction : {SpanKind::Upload, SpanKind::Download}) {
        double free = 0;
        for (Span& span : spans) {
            if (span.kind != direction) continue;
            span.begin = std::max(span.begin, free);
            free = span.end;
        }
    }
}

} // namespace

Lanes::Lanes(int count, const DeviceInfo& device, unsigned flags)
    : m_device(&device), m_origin(makeEvent(cudaEventDefault)) {
    for (int i = 0; i < count; ++i) m_streams.push_back(makeStream(flags));
}

void Lanes::begin(cudaStream_t earlier, bool timed) {
    m_timed = timed;
    m_spans.clear();
    checkCuda(cudaEventRecord(m_origin.get(), earlier));
    if (timed) return checkCuda(cudaEventSynchronize(m_origin.get()));
    for (const Stream& stream : m_streams) checkCuda(cudaStreamWaitEvent(stream.get(), m_origin.get()));
}

void Lanes::follow(std::size_t chunk, cudaStream_t earlier) {
    checkCuda(cudaEventRecord(m_followed.get(), earlier));
    checkCuda(cudaStreamWaitEvent(streamOf(chunk), m_followed.get()));
}

void Lanes::mark(std::size_t index, cudaStream_t stream) {
    if (index == m_marks.size()) m_marks.push_back(makeEvent(cudaEventDefault));
    checkCuda(cudaEventRecord(m_marks[index].get(), stream));
}

void Lanes::issue(Span span, cudaStream_t stream, const std::function<void()>& work) {
    if (!m_timed) return work();
    mark(2 * m_spans.size(), stream);
    work();
    mark(2 * m_spans.size() + 1, stream);
    m_spans.push_back(std::move(span));
}

// A copy's direction is left to the driver, since an array "on the device" may be mapped host memory.

void Lanes::upload(std::size_t chunk, const void* host, void* device, std::size_t bytes) {
    issue({SpanKind::Upload, "upload", laneOf(chunk), 0, 0, chunk, bytes}, streamOf(chunk),
          [&] { checkCuda(cudaMemcpyAsync(device, host, bytes, cudaMemcpyDefault, streamOf(chunk))); });
}

void Lanes::compute(std::size_t chunk, const char* name, const std::function<void(const Queue&)>& launch) {
    issue({SpanKind::Kernel, name, laneOf(chunk), 0, 0, chunk}, streamOf(chunk),
          [&] { launch({streamOf(chunk), m_device}); });
}

void Lanes::download(std::size_t chunk, const void* device, void* host, std::size_t bytes) {
    issue({SpanKind::Download, "download", laneOf(chunk), 0, 0, chunk, bytes}, streamOf(chunk),
          [&] { checkCuda(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDefault, streamOf(chunk))); });
}

void Lanes::downloadRows(std::size_t chunk, const void* device, void* host, std::size_t bytes, std::size_t rows,
                         std::size_t pitch) {
    if (bytes == pitch) return download(chunk, device, host, rows * bytes);
    issue({SpanKind::Download, "download", laneOf(chunk), 0, 0, chunk, rows * bytes}, streamOf(chunk), [&] {
        checkCuda(cudaMemcpy2DAsync(host, pitch, device, pitch, bytes, rows, cudaMemcpyDefault, streamOf(chunk)));
    });
}

void Lanes::callOnDefaultStream(std::size_t chunk, int* word) {
    issue({SpanKind::Kernel, "cudaMemset", Span::defaultStreamLane, 0, 0, chunk}, cudaStreamLegacy,
          [&] { checkCuda(cudaMemsetAsync(word, 0, sizeof(int), cudaStreamLegacy)); });
}

std::vector<Span> Lanes::finish() {
    for (const Stream& stream : m_streams) checkCuda(cudaStreamSynchronize(stream.get()));
    const auto timeOf = [&](std::size_t mark) {
        float milliseconds = 0;
        checkCuda(cudaEventSynchronize(m_marks[mark].get()));
        checkCuda(cudaEventElapsedTime(&milliseconds, m_origin.get(), m_marks[mark].get()));
        return milliseconds;
    };
    for (std::size_t i = 0; i < m_spans.size(); ++i) {
        m_spans[i].begin = timeOf(2 * i);
        m_spans[i].end = timeOf(2 * i + 1);
    }
    leaveOutWaiting(m_spans);
    return std::move(m_spans);
}

void Lanes::abandon() noexcept {
    for (const Stream& stream : m_streams) cudaStreamSynchronize(stream.get());
}

} // namespace lloyd::cuda
