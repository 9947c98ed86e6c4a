#pragma once

#include <csetjmp>

namespace lloyd {

/// Runs `calls` to a C library that reports a failure by a `longjmp` to `target`, and says whether they succeeded. The
/// jump skips destructors, so `calls` must hold no object that has one.
template <typename Calls>
[[gnu::noinline]] bool succeeds(std::jmp_buf& target, const Calls& calls) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): an exception must not pass through C code.
    if (setjmp(target) != 0) return false;
    calls();
    return true;
}

/// The library's error handler calls this to make the `succeeds` that is running on `target` return false.
[[noreturn]] inline void jumpOut(std::jmp_buf& target) {
    std::longjmp(target, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
}

} // namespace lloyd
