#include "app/runs/history.h"

#include "compute/methods/kmeans/lloyd.h"

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

bool updates(const Frame& frame) {
    return frame.kind == FrameKind::Update || frame.kind == FrameKind::Repair;
}

/// Whether there is a frame at `index` that a plain half-step makes from the one before.
bool follows(const Run& run, int index) {
    if (index < 1 || index >= std::ssize(run.frames)) return false;
    const Frame &before = run.frames[index - 1], &frame = run.frames[index];
    return updates(frame) ? assigns(before) : frame.kind == FrameKind::Assign && updates(before);
}

/// How many iterations fit in a quarter of the budget. Checkpoints have two quarters, the frames that playback is about
/// to reach have one, and those that it has had computed again have one.
int iterationsInAQuarter(const Run& run) {
    const std::size_t perCluster = run.subject->info.columns * sizeof(float) + sizeof(int) + 2 * sizeof(double);
    const std::size_t fitting = run.budget / 4 / (run.frames.back().shown->count() * perCluster);
    return static_cast<int>(std::clamp<std::size_t>(fitting, 2, 1 << 20));
}

} // namespace

bool movesCentroids(const Run& run, int from, int to) {
    const int later = std::max(from, to);
    if (std::abs(to - from) == 1 && follows(run, later)) return updates(run.frames[later]);
    return run.frames[from].shown != run.frames[to].shown;
}

void thinHistory(Run& run, int shown) {
    if (run.subject->image()) return; // Its centroids have four columns at most.
    const int quarter = iterationsInAQuarter(run), count = static_cast<int>(run.frames.size());
    if (count / 2 <= 4 * quarter) return;
    // A power of two, so that the checkpoints of a longer run are among those of a shorter.
    const auto stride = static_cast<int>(std::bit_ceil(static_cast<unsigned>(count / 2 / (2 * quarter) + 1)));
    std::shared_ptr<const Centroids> idsAlone;
    for (int index = 0; index < count; ++index) {
        Frame& frame = run.frames[index];
        if (isHollow(frame)) {
            idsAlone = frame.shown;
            continue;
        }
        if (!follows(run, index) || !follows(run, index + 1) || !follows(run, index + 2)) continue;
        if (assigns(frame) && index / 2 % stride == 0) continue;
        if (index >= shown - 2 && index < shown + 2 * quarter) continue;
        if (!idsAlone || idsAlone->ids != frame.shown->ids)
            idsAlone = std::make_shared<const Centroids>(Centroids{{}, frame.shown->ids});
        frame.shown = frame.labelledBy = idsAlone;
        frame.sizes = std::vector<double>();
    }
}

Recall::Recall(const Run& run, int index, const RecomputedFrames* atHand) : m_subject(run.subject) {
    const auto frameAt = [&](int at) -> const Frame& {
        return atHand && atHand->at(at) ? *atHand->at(at) : run.frames[at];
    };
    m_start = index - 1;
    while (!assigns(frameAt(m_start)) || isHollow(frameAt(m_start))) --m_start;
    m_centroids = frameAt(m_start).shown;

    const int reach = iterationsInAQuarter(run);
    int end = index + 1;
    while (end < index + reach && follows(run, end)) ++end;
    m_wanted.first = std::max(m_start, index - reach);
    m_wanted.frames.assign(run.frames.begin() + m_wanted.first, run.frames.begin() + end);
}

RecomputedFrames Recall::operator()(Pacer& pacer) const {
    RecomputedFrames stretch = m_wanted;
    Plan plan;
    plan.maxIterations = (stretch.first + static_cast<int>(stretch.frames.size()) - m_start) / 2;
    plan.stopEarly = false;
    int index = m_start;
    runLloyd(m_subject->points(), m_centroids, plan, pacer, [&](Frame made) {
        if (stretch.at(index)) {
            Frame& frame = stretch.frames[index - stretch.first];
            frame.shown = made.shown;
            frame.labelledBy = made.labelledBy;
            frame.sizes = std::move(made.sizes);
        }
        ++index;
    });
    return stretch;
}

} // namespace lloyd
