#pragma once

#include "app/jobs/engine.h"

#include <atomic>
#include <limits>

namespace lloyd::test {

/// The CPU backend, passing for a GPU that can be made to fail. Any thread may use it. Copies are the same GPU.
class FakeGpu {
public:
    static constexpr const char* failure = "The GPU failed: it was told to.";

    struct State {
        std::atomic<std::int64_t> callsLeft = std::numeric_limits<std::int64_t>::max();
        std::atomic<std::size_t> mostRows = std::numeric_limits<std::size_t>::max();
        std::atomic<int> objects = 0;
        std::atomic<bool> stalling = false;
    };

    BackendOpener opener() const;

    /// After so many more calls or passes, every one throws a `DeviceError`, as after a real fault.
    void failAfter(std::int64_t calls) const { m_state->callsLeft = calls; }
    void mend() const { failAfter(std::numeric_limits<std::int64_t>::max()); }
    bool hasFailed() const { return m_state->callsLeft < 0; }

    /// It refuses more points or pixels with "The GPU is full."
    void limitRows(std::size_t rows) const { m_state->mostRows = rows; }

    /// While it stalls, loading points polls and gets nowhere. Images load, so a CIELAB palette stops at its tuning.
    void stall(bool stalling) const { m_state->stalling = stalling; }

    /// How many sets of points, and of labels, it holds.
    int objects() const { return m_state->objects; }

private:
    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace lloyd::test
