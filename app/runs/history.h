#pragma once

#include "app/runs/run.h"

// Keeps the frames of a run within `Run::budget`. A frame that is let go stays in its place, hollow: it keeps its kind,
// its numbers and its clusters' ids, but not its centroids and sizes. Lloyd's iterations repeat to the bit, so those
// are computed again from an earlier frame when they are wanted.

namespace lloyd {

/// Whether the frame gives each point to its nearest centroid.
inline bool assigns(const Frame& frame) {
    return frame.kind == FrameKind::Assign || frame.kind == FrameKind::Edit;
}

/// Consecutive frames that were computed again.
struct RecomputedFrames {
    int first = 0;
    std::vector<Frame> frames = {};

    /// Null outside the stretch.
    const Frame* at(int index) const {
        return index >= first && index < first + std::ssize(frames) ? &frames[index - first] : nullptr;
    }
};

/// Whether the centroids differ between two frames, hollow or not.
bool movesCentroids(const Run& run, int from, int to);

/// If the run is over its budget, hollows all its iterations but evenly spaced checkpoints, those near the frame
/// `shown`, and the last before anything other than an iteration.
void thinHistory(Run& run, int shown);

/// Computes the frames around `index` of `run` again. Make it on the run's thread, and call it on the worker's.
class Recall {
public:
    /// `atHand`, if not null, may hold a nearer frame to start from than the run does.
    Recall(const Run& run, int index, const RecomputedFrames* atHand);

    RecomputedFrames operator()(Pacer& pacer) const;

private:
    std::shared_ptr<const Subject> m_subject;
    int m_start = 0;
    std::shared_ptr<const Centroids> m_centroids; ///< Those of frame `m_start`.
    RecomputedFrames m_wanted;
};

} // namespace lloyd
