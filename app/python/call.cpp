#include "app/python/call.h"

#include <cxxabi.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <future>
#include <string_view>

namespace lloyd::python {
namespace {

std::string_view stageOf(const Progress& progress) {
    constexpr std::array phases{"Preparation", "Upload", "Seeding", "Iterations", "Download", "Distances"};
    return progress.stage ? progress.stage : phases.at(static_cast<std::size_t>(progress.phase));
}

/// While Python shuts down, it ends a daemon thread that asks for the GIL by unwinding its stack. That would abort the
/// process on its way through the engine, so such a thread sleeps instead, as in Python 3.14.
void unlessPythonEnds(const auto& work) {
    try {
        work();
    } catch (const abi::__forced_unwind&) {
        for (;;) pause();
    }
}

/// Releases the GIL while it lives.
class ReleasedGil {
public:
    ReleasedGil() = default;
    ReleasedGil(const ReleasedGil&) = delete;
    ReleasedGil& operator=(const ReleasedGil&) = delete;
    ~ReleasedGil() {
        unlessPythonEnds([this] { PyEval_RestoreThread(m_thread); });
    }

    /// Runs `work`, which must not throw, with the GIL.
    void borrow(const auto& work) const {
        unlessPythonEnds([&] {
            PyEval_RestoreThread(m_thread);
            work();
            PyEval_SaveThread();
        });
    }

private:
    PyThreadState* m_thread = PyEval_SaveThread();
};

/// Lets Python handle its signals, and tells it of the progress. The engine calls it without the GIL.
class Watcher {
public:
    explicit Watcher(py::handle listener) : m_listener(listener) {}

    bool poll(const Progress& progress, const ReleasedGil& gil) {
        if (m_failure) return false;
        const bool isNews = !m_listener.is_none() && stageOf(progress) != m_stage;
        if (!isNews && Clock::now() < m_next) return true;
        m_stage = stageOf(progress);
        gil.borrow([&] {
            try {
                if (PyErr_CheckSignals() != 0) throw py::error_already_set();
                if (!m_listener.is_none()) m_listener(m_stage, progress.fraction, progress.start, progress.iteration);
            } catch (const std::exception&) {
                m_failure = std::current_exception();
            }
        });
        m_next = Clock::now() + interval;
        return !m_failure;
    }

    void raiseFailure() const {
        if (m_failure) std::rethrow_exception(m_failure);
    }

private:
    using Clock = std::chrono::steady_clock;

    /// Taking the GIL from a busy thread takes 5 ms, which is too long for each of the engine's polls.
    static constexpr std::chrono::milliseconds interval{50};

    py::handle m_listener;
    std::string_view m_stage;
    Clock::time_point m_next = Clock::now() + interval;
    std::exception_ptr m_failure;
};

} // namespace

Device deviceFor(BackendChoice choice) {
    if (choice == BackendChoice::Cpu) return Device(choice);
    // Never freed, since the CUDA runtime may be gone by the time that static objects are.
    // Opening a card makes it a thread's current one, and the caller may have chosen another for PyTorch.
    static const Device* const best = std::async([] { return new Device(BackendChoice::Auto); }).get();
    // Calls on one device take turns, so each gets a CPU backend of its own. Asking for `Cuda` again throws the cause.
    if (best->backend() == "cpu") return Device(choice == BackendChoice::Cuda ? choice : BackendChoice::Cpu);
    return *best;
}

void Call::run(const std::function<void(const Execution&, const ProgressCallback&)>& work) const {
    Watcher watcher(progress);
    try {
        const ReleasedGil gil;
        work({.threads = threads, .device = deviceFor(backend)},
             [&](const Progress& now) { return watcher.poll(now, gil); });
    } catch (const Cancelled&) {
        watcher.raiseFailure();
        throw;
    }
}

} // namespace lloyd::python
