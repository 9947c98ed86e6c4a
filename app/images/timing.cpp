#include "app/images/timing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lloyd {

double shownDelay(double delay) {
    return delay <= Timing::unsetDelay ? Timing::defaultDelay : delay;
}

double durationOf(const Timing& timing) {
    return std::accumulate(timing.delays.begin(), timing.delays.end(), 0.0,
                           [](double sum, double delay) { return sum + shownDelay(delay); });
}

Timing heldWithin(const Timing& wanted, const TimingLimits& limits) {
    const double tick = limits.tick;
    Timing held{.plays = std::min(wanted.plays, limits.mostPlays)};
    double carried = 0;
    for (const double delay : wanted.delays) {
        if (delay <= Timing::unsetDelay || std::fmod(delay, tick) == 0) {
            held.delays.push_back(std::min(std::round(delay / tick), limits.mostTicks) * tick);
            continue;
        }
        held.delays.push_back(std::clamp(std::round((delay + carried) / tick) * tick, Timing::unsetDelay + tick,
                                         limits.mostTicks * tick));
        carried = std::clamp(carried + delay - held.delays.back(), -tick / 2, tick / 2);
    }
    return held;
}

} // namespace lloyd
