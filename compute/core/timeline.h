#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

namespace lloyd {

enum class SpanKind { Host, Upload, Kernel, Download };

/// A measured stretch of work. Times are in milliseconds.
struct Span {
    static constexpr int hostLane = -1;
    static constexpr int defaultStreamLane = 0;
    /// For the host's time inside the CUDA backend, whose ranges need not nest in a command's phases.
    static constexpr int backendLane = 99;

    SpanKind kind = SpanKind::Host;
    std::string name;
    int lane = hostLane; ///< One of those above, or a stream's number from 1.
    double begin = 0, end = 0;
    std::size_t chunk = 0; ///< From 0.
    std::size_t bytes = 0; ///< Of a copy.
};

/// Collects spans on one clock, from one thread.
class Timeline {
public:
    double now() const { return std::chrono::duration<double, std::milli>(Clock::now() - m_origin).count(); }

    std::vector<Span> spans;

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_origin = Clock::now();
};

} // namespace lloyd
