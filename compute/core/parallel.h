#pragma once

#include "compute/core/pacer.h"

#include <cstddef>
#include <functional>
#include <memory>

namespace lloyd {

using RangeFunction = std::function<void(std::size_t begin, std::size_t end)>;

/// Calls `body` for [0, grain), [grain, 2 grain) and so on up to `count`, on all threads and in no fixed order.
void parallelFor(std::size_t count, std::size_t grain, const RangeFunction& body);

/// Like the overload above, but polls after each slice of about 10 ms. A grain should take well under a millisecond.
void parallelFor(std::size_t count, std::size_t grain, Pacer& pacer, const RangeFunction& body);

/// Like the overload above, and reports the fraction done as the progress of `phase`.
void parallelFor(std::size_t count, std::size_t grain, Pacer& pacer, Phase phase, const RangeFunction& body);

/// Returns how many threads a `parallelFor` on the calling thread would use.
int threadCount();

/// Sets the whole process's thread count while it lives; 0 leaves one thread per core.
class ThreadLimit {
public:
    explicit ThreadLimit(int threads);
    ~ThreadLimit();

private:
    struct Control;
    std::unique_ptr<Control> m_control;
};

/// Runs `work` on this thread, with its `parallelFor` calls on at most `threads` threads; 0 sets no limit.
void withThreads(int threads, const std::function<void()>& work);

} // namespace lloyd
