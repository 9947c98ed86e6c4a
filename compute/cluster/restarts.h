#pragma once

#include "compute/cluster/frame.h"

namespace lloyd {

/// Calls `runStart(index, frames)` for each start, and returns the result with the lowest `cost`, the earliest among
/// equals. `frames` gets the frames of that start alone: as they are made if there is only one, and otherwise at the
/// end.
template <typename Result>
Result bestOfStarts(int starts, double Result::* cost, Pacer& pacer, const FrameSink& frames, const auto& runStart) {
    Result best;
    std::vector<Frame> heldBack, bestFrames;
    const FrameSink holdBack = [&](Frame frame) { heldBack.push_back(std::move(frame)); };
    for (int start = 0; start < starts; ++start) {
        pacer.beginStart(start);
        Result run = runStart(start, frames && starts > 1 ? holdBack : frames);
        if (start == 0 || run.*cost < best.*cost) {
            best = std::move(run);
            bestFrames.swap(heldBack);
        }
        heldBack.clear();
    }
    for (Frame& frame : bestFrames) frames(std::move(frame));
    return best;
}

} // namespace lloyd
