#pragma once

#include "compute/core/pacer.h"

#include <future>
#include <thread>

// These functions let a caller cancel its wait for a library's long computation, which cannot poll a pacer.

namespace lloyd {

/// Runs `work` on a detached thread, so that a cancelled caller need not wait. `work` must own all that it uses.
auto startAside(auto work, auto... arguments) {
    std::packaged_task<std::invoke_result_t<decltype(work), decltype(arguments)...>(decltype(arguments)...)> task(
        std::move(work));
    std::future result = task.get_future();
    std::thread(std::move(task), std::move(arguments)...).detach();
    return result;
}

/// Polls `pacer` until the result is ready.
template <typename Result>
Result awaitResult(std::future<Result>& result, Pacer& pacer) {
    constexpr std::chrono::duration<double, std::milli> slice(Pacer::sliceMilliseconds);
    while (result.wait_for(slice) != std::future_status::ready) pacer.poll();
    return result.get();
}

} // namespace lloyd
