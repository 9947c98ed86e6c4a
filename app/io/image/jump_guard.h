#pragma once

#include <csetjmp>

namespace lloyd {

/// Runs `calls` to a C library that reports a failure by a `longjmp` to `target`, and says whether they succeeded. The
/// jump skips destructors, so `calls` must hold no object that has one.
template <typename Calls>
[[gnu::noinline]] bool succeeds(std::jmp_buf& target, const Calls& calls) {
    if (setjmp(target) != 0) return false;
    calls();
    return true;
}

} // namespace lloyd
