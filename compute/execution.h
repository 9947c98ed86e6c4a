#pragma once

#include "compute/backend/backend.h"
#include "compute/cluster/method.h"
#include "compute/intake/given_rows.h"

#include <mutex>

namespace lloyd {

/// What the copies of a public `Device` share.
struct DeviceState {
    std::unique_ptr<Backend> backend;
    std::recursive_mutex turn; ///< Recursive, since a progress callback may itself call the library.

    static DeviceState& of(const Device& device) { return *device.m_state; }
};

/// Runs one call of the public API on the backend and the threads that `execution` asks for.
void execute(const Execution& execution, const ProgressCallback& progress,
             const std::function<void(Backend&, Pacer&)>& work);

/// Fills in the members that the public results of all methods have.
void describeRun(auto& result, const Backend& backend, const LoadedRows& loaded, const RunSummary& summary) {
    result.backend = backend.name();
    result.notes = loaded.notes;
    result.notes.insert(result.notes.end(), summary.notes.begin(), summary.notes.end());
    result.timings = summary.timings;
}

} // namespace lloyd
