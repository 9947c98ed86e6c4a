#pragma once

#include <cstdint>
#include <vector>

namespace lloyd {

/// When the frames of an animation are shown.
struct Timing {
    /// Browsers show a frame with a delay of up to `unsetDelay` for `defaultDelay`, in every format.
    static constexpr double unsetDelay = 10, defaultDelay = 100;

    std::vector<double> delays = {}; ///< How long each frame stays, in milliseconds, as its file states.
    std::uint32_t plays = 0;         ///< How often the frames are played in all, or 0 for ever.

    bool operator==(const Timing&) const = default;
};

/// Returns the milliseconds for which a browser shows a frame with this delay.
double shownDelay(double delay);

/// Returns the milliseconds that one pass through the frames takes in a browser.
double durationOf(const Timing& timing);

/// The timings that a file format can store.
struct TimingLimits {
    double tick; ///< Delays are multiples of this many milliseconds.
    double mostTicks;
    std::uint32_t mostPlays;
};

/// Returns the nearest timing within `limits`. Each rounding error is carried to the next frame, so the duration is
/// kept. No delay is rounded down to one that browsers replace.
Timing heldWithin(const Timing& wanted, const TimingLimits& limits);

} // namespace lloyd
