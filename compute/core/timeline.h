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
    /// The timeline row for host time inside the CUDA backend, whose ranges need not nest in a command's phases.
    static constexpr int backendLane = 99;

    SpanKind kind = SpanKind::Host;
    std::string name;
    int lane = hostLane; ///< One of the constants above, or a CUDA stream's number from 1.
    double begin = 0, end = 0;
    std::size_t chunk = 0; ///< The chunk's index, from 0.
    std::size_t bytes = 0; ///< The size of an upload or download.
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
