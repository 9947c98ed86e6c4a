#pragma once

#include "compute/core/pacer.h"

// Pacers for one step of longer work. `whole` must outlive them.

namespace lloyd {

/// Forwards polls to `whole`, but not progress.
inline Pacer pollingOnly(Pacer& whole) {
    return Pacer([&whole](const Progress&) {
        whole.poll();
        return true;
    });
}

/// Maps its progress from 0 to 1 onto the range [from, to] of `whole`.
inline Pacer partOf(Pacer& whole, double from, double to) {
    return Pacer([&whole, from, to](const Progress& progress) {
        whole.report(Phase::Preparation, from + progress.fraction * (to - from));
        return true;
    });
}

} // namespace lloyd
