#include "app/runs/history.h"

#include "compute/cluster/large_state.h"

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

/// Stands in for the clusters of an evicted frame.
class Evicted : public Clusters {
public:
    explicit Evicted(const Clusters& clusters) {
        ids = clusters.ids;
        hasNoise = clusters.hasNoise;
    }

    Labels rowLabels(const Points&, Pacer&) const override { throw std::logic_error("The frame was evicted."); }
};

bool updates(const Frame& frame) {
    return frame.is(Step::Role::Update);
}

/// Whether there is a frame at `index` that a plain half-step makes from the one before.
bool follows(const Run& run, int index) {
    if (index < 1 || index >= std::ssize(run.frames)) return false;
    const Frame &before = run.frames[index - 1], &frame = run.frames[index];
    return updates(frame) ? before.assigns() : frame.is(Step::Role::Assign) && updates(before);
}

/// How many iterations fit in a quarter of the budget. Two quarters go to the checkpoints, one to the frames that
/// playback is about to reach, and one to recomputed frames.
int iterationsInAQuarter(const Run& run) {
    const std::size_t perCluster = run.subject->info.columns * sizeof(float) + sizeof(int) + 2 * sizeof(double);
    const Clusters& last = *run.frames.back().shown;
    const auto* large = dynamic_cast<const LargeState*>(&last);
    const std::size_t each = std::max(1, last.count()) * perCluster + (large ? large->stateBytes() : 0);
    const std::size_t fitting = run.budget / 4 / each;
    return static_cast<int>(std::clamp<std::size_t>(fitting, 2, 1 << 20));
}

} // namespace

bool isEvicted(const Frame& frame) {
    return dynamic_cast<const Evicted*>(frame.shown.get()) != nullptr;
}

bool movesCenters(const Run& run, int from, int to) {
    const int later = std::max(from, to);
    if (std::abs(to - from) == 1 && follows(run, later)) return updates(run.frames[later]);
    return run.frames[from].shown != run.frames[to].shown;
}

void thinHistory(Run& run, int shown) {
    if (run.subject->image()) return; // An image's frames are small, with four columns at most.
    const int quarter = iterationsInAQuarter(run), count = static_cast<int>(run.frames.size());
    if (count / 2 <= 4 * quarter) return;
    // The stride is a power of two, so that the checkpoints of a longer run are among those of a shorter one.
    const auto stride = static_cast<int>(std::bit_ceil(static_cast<unsigned>(count / 2 / (2 * quarter) + 1)));
    std::shared_ptr<const Clusters> idsAlone;
    for (int index = 0; index < count; ++index) {
        Frame& frame = run.frames[index];
        if (isEvicted(frame)) {
            idsAlone = frame.shown;
            continue;
        }
        if (!follows(run, index) || !follows(run, index + 1) || !follows(run, index + 2)) continue;
        if (frame.assigns() && index / 2 % stride == 0) continue;
        if (index >= shown - 2 && index < shown + 2 * quarter) continue;
        if (!idsAlone || idsAlone->ids != frame.shown->ids) idsAlone = std::make_shared<const Evicted>(*frame.shown);
        frame.shown = frame.labelledBy = idsAlone;
        frame.sizes = std::vector<double>();
    }
}

Recall::Recall(const Run& run, int index, const RecomputedFrames* atHand)
    : m_subject(run.subject), m_settings(run.settings) {
    const auto frameAt = [&](int at) -> const Frame& {
        return atHand && atHand->at(at) ? *atHand->at(at) : run.frames[at];
    };
    m_start = index - 1;
    while (!frameAt(m_start).assigns() || isEvicted(frameAt(m_start))) --m_start;
    m_clusters = frameAt(m_start).shown;

    const int reach = iterationsInAQuarter(run);
    int end = index + 1;
    while (end < index + reach && follows(run, end)) ++end;
    m_wanted.first = std::max(m_start, index - reach);
    m_wanted.frames.assign(run.frames.begin() + m_wanted.first, run.frames.begin() + end);
}

RecomputedFrames Recall::operator()(Pacer& pacer) const {
    RecomputedFrames stretch = m_wanted;
    const int iterations = (stretch.first + static_cast<int>(stretch.frames.size()) - m_start) / 2;
    int index = m_start;
    m_settings.method().resume(m_subject->points(), m_settings, m_clusters, iterations, pacer, [&](Frame made) {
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
