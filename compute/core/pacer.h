#pragma once

#include <lloyd/common.h>

#include <chrono>
#include <utility>

namespace lloyd {

/// A cancellation token that also reports progress and times the work without its interruptions.
///
/// Long work calls `poll` about every `sliceMilliseconds`, on its own thread and with nothing in flight. The callback
/// may therefore use the backend itself, as the window's worker does to draw in the middle of a run.
class Pacer {
public:
    static constexpr double sliceMilliseconds = 10;

    explicit Pacer(ProgressCallback callback = {}) : m_callback(std::move(callback)) {}

    /// Runs the callback, and throws `Cancelled` if it returns false.
    void poll();

    /// These record the progress and then poll.
    void report(Phase phase, double fraction = 0);
    void reportIteration(int iteration);
    void beginStart(int start);

    /// Names the work in later reports, or stops doing so if `name` is null. See `StageClock`.
    void setStage(const char* name) { m_progress.stage = name; }

    /// A clock that stands still while the callback runs.
    double milliseconds() const;

private:
    using Clock = std::chrono::steady_clock;

    ProgressCallback m_callback;
    Progress m_progress;
    Clock::time_point m_origin = Clock::now();
};

/// Measures consecutive spans on a pacer's clock.
class Stopwatch {
public:
    explicit Stopwatch(const Pacer& pacer) : m_pacer(&pacer), m_last(pacer.milliseconds()) {}

    /// Milliseconds since construction or the last lap.
    double lap() {
        const double now = m_pacer->milliseconds();
        return now - std::exchange(m_last, now);
    }

private:
    const Pacer* m_pacer;
    double m_last;
};

} // namespace lloyd
