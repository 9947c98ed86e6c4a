#include "compute/execution.h"

#include "compute/core/parallel.h"
#include "compute/current_gpu.h"
#include "compute/open_backend.h"

namespace lloyd {

Device::Device(BackendChoice choice) : m_state(std::make_shared<DeviceState>()) {
    m_state->backend = openBackend(choice).backend;
}

std::string Device::backend() const {
    return m_state->backend->name();
}

std::string Device::name() const {
    return m_state->backend->deviceName();
}

void execute(const Execution& execution, const ProgressCallback& progress,
             const std::function<void(Backend&, Pacer&)>& work) {
    if (execution.threads < 0) throw Error("The number of threads must not be negative.");
    withThreads(execution.threads, [&] {
        const Device device = execution.device ? *execution.device : Device(execution.backend);
        DeviceState& state = DeviceState::of(device);
        const std::scoped_lock lock(state.turn);
        const CurrentGpu gpu(*state.backend);
        Pacer pacer(progress);
        work(*state.backend, pacer);
    });
}

} // namespace lloyd
