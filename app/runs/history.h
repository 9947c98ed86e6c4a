#pragma once

#include "app/runs/run.h"

// Keeps the frames of a run within `Run::budget`. An evicted frame stays in its place with its step, its numbers and
// its clusters' ids, but loses its clusters' state and sizes. Iterations repeat to the bit, so `Method::resume`
// computes those again from an earlier frame when they are wanted.

namespace lloyd {

bool isEvicted(const Frame& frame);

/// Consecutive frames that were computed again.
struct RecomputedFrames {
    int first = 0;
    std::vector<Frame> frames = {};

    /// Null for an index outside these frames.
    const Frame* at(int index) const {
        return index >= first && index < first + std::ssize(frames) ? &frames[index - first] : nullptr;
    }
};

/// Whether the clusters differ between two frames, either of which may be evicted.
bool movesCenters(const Run& run, int from, int to);

/// If the run is over its budget, evicts the frames of its iterations. It keeps evenly spaced checkpoints, the frames
/// near `shown`, and the last ones before any other kind of step.
void thinHistory(Run& run, int shown);

/// Computes the frames around `index` of `run` again. Construct it on the GUI thread, and call it on the worker's.
class Recall {
public:
    /// `atHand`, if not null, may hold a nearer frame to start from than the run does.
    Recall(const Run& run, int index, const RecomputedFrames* atHand);

    RecomputedFrames operator()(Pacer& pacer) const;

private:
    std::shared_ptr<const Subject> m_subject;
    Settings m_settings;
    int m_start = 0;
    std::shared_ptr<const Clusters> m_clusters; ///< The clusters of frame `m_start`.
    RecomputedFrames m_wanted;
};

} // namespace lloyd
