#include "compute/methods/kmeans/edited_run.h"

#include "compute/core/pieces.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/steps.h"

#include <limits>

namespace lloyd {
namespace {

/// k-means++ is shown pick by pick up to this many centroids, and then the rest come at once.
constexpr int mostPicksShown = 11;

/// Lloyd's algorithm numbers its starting centroids from 0. After an edit, this maps those numbers back to the ids that
/// the centroids had, so that they keep their colours. Centroids that are added later get unused ids.
class Renumbering {
public:
    Renumbering(std::vector<int> ids, Pacer& pacer) : m_ids(std::move(ids)), m_pacer(pacer) {}

    Frame operator()(Frame frame) {
        // The labels come first, since they may belong to the previous frame's centroids, which are still cached.
        if (frame.labelledBy) frame.labelledBy = renumbered(frame.labelledBy);
        frame.shown = renumbered(frame.shown);
        return frame;
    }

private:
    std::shared_ptr<const Clusters> renumbered(const std::shared_ptr<const Clusters>& centroids) {
        if (std::exchange(m_last, centroids) == centroids) return m_result;
        Centroids copy{copyOf(centroids->centers, m_pacer), centroids->ids};
        std::ranges::copy(lengthsOf(*centroids), std::back_inserter(copy.lengths));
        for (int& id : copy.ids) {
            while (id >= std::ssize(m_ids)) m_ids.push_back(unusedId(m_ids));
            id = m_ids[id];
        }
        return m_result = std::make_shared<const Centroids>(std::move(copy));
    }

    std::vector<int> m_ids;
    Pacer& m_pacer;
    std::shared_ptr<const Clusters> m_last, m_result;
};

/// Makes a run in segments: one from the seeds, and one from each edit. A segment's frames are cut off where the next
/// edit begins.
class RunMaker {
public:
    RunMaker(const PointsInfo& info, const RunRequest& request, const Solver& solve, Pacer& pacer)
        : m_info(info), m_plan(planOf(request.settings)), m_solve(solve), m_pacer(pacer), m_sink(request.frames) {
        for (const Frame& frame : request.made) note(frame);
    }

    Outcome make(std::span<const Edit> edits) {
        Outcome outcome;
        if (m_count == 0 && (edits.empty() || edits.front().after >= 0)) {
            cutAt(edits);
            outcome = seed();
        }
        while (!edits.empty()) {
            const Edit& edit = edits.front();
            edits = edits.subspan(1);
            cutAt(edits);
            const Timings earlier = m_earlier;
            outcome = edit.improves() ? improve() : goOnFrom(edit);
            outcome.summary.iterations = m_last.iteration;
            outcome.summary.timings.seeding = earlier.seeding;
            outcome.summary.timings.iterations += earlier.iterations;
        }
        return outcome;
    }

private:
    void cutAt(std::span<const Edit> later) {
        m_lastWanted = later.empty() ? std::numeric_limits<int>::max() : later.front().after;
    }

    Outcome seed() {
        return m_solve(m_plan, [&](const Frame& frame) {
            if (frame.step == &steps::seed && m_plan.seeding != Seeding::Random)
                for (int picks = 1; picks < frame.shown->count() && picks <= mostPicksShown; ++picks)
                    send({.step = &steps::seed,
                          .shown = std::make_shared<const Centroids>(
                              subsetOf(*frame.shown, m_pacer, [picks](int index) { return index < picks; }))});
            send(frame);
        });
    }

    Outcome goOnFrom(const Edit& edit) {
        const int offset = m_last.iteration;
        bool first = true;
        // Refinement that the user did not ask for would move the centroids away from where they were put.
        const bool refine = m_plan.refine && m_plan.breaths == 0;
        return runFrom(edit.centers, edit.ids, refine, [&](Frame frame) {
            if (frame.step == &steps::seed) return;
            if (std::exchange(first, false)) {
                frame.step = &steps::edit;
                frame.moved = 0;
            }
            frame.iteration += offset;
            send(frame);
        });
    }

    Outcome improve() {
        if (!m_unrounded) throw Error("There is no run to improve.");
        const int iterations = m_last.iteration;
        const auto start = m_unrounded;
        // Frames are sent from when a centroid first changes. The passes before that only restore the labels.
        std::optional<int> offset;
        Outcome outcome = runFrom(m_info.toUser(start->centers, m_pacer), start->ids, true, [&](Frame frame) {
            if (!offset && frame.step != &steps::round && !areEqual(frame.shown->centers, start->centers, m_pacer))
                offset = iterations - frame.iteration;
            if (!offset) return;
            frame.iteration += *offset;
            send(frame);
        });
        if (!offset)
            outcome.summary.notes.emplace_back(
                "Improve found nothing better: no centroids added and removed lowered the inertia.");
        return outcome;
    }

    Outcome runFrom(std::vector<double> centroids, const std::vector<int>& ids, bool refine, const FrameSink& sink) {
        Plan plan = m_plan;
        plan.breaths = 0;
        plan.k = static_cast<int>(ids.size());
        plan.start = std::move(centroids);
        plan.refine = refine;
        Renumbering renumber(ids, m_pacer);
        return m_solve(plan, [&](Frame frame) { sink(renumber(std::move(frame))); });
    }

    void send(const Frame& frame) {
        if (m_count > m_lastWanted) return;
        note(frame);
        m_sink(frame);
    }

    void note(const Frame& frame) {
        ++m_count;
        m_last = frame;
        if (frame.step != &steps::round) m_unrounded = frame.shown;
        (frame.step == &steps::seed ? m_earlier.seeding : m_earlier.iterations) += frame.milliseconds;
    }

    const PointsInfo& m_info;
    Plan m_plan;
    const Solver& m_solve;
    Pacer& m_pacer;
    const FrameSink& m_sink;
    int m_count = 0, m_lastWanted = 0;
    Frame m_last;
    std::shared_ptr<const Clusters> m_unrounded;
    Timings m_earlier; ///< The times of the frames so far.
};

} // namespace

Outcome runWithEdits(const PointsInfo& info, const RunRequest& request, const Solver& solve, Pacer& pacer) {
    if (request.frames) return RunMaker(info, request, solve, pacer).make(request.edits);
    Plan plan = planOf(request.settings);
    if (!request.edits.empty()) plan.start = request.edits.front().centers;
    return solve(plan, {});
}

Outcome outcomeOf(const Clustering& clustering) {
    return {{clustering.iterations, clustering.converged, clustering.inertia, clustering.timings, clustering.notes},
            {&steps::assign, clustering.iterations, clustering.centroids, clustering.centroids, clustering.sizes}};
}

PlainStretch lastPlainStretch(std::span<const Frame> frames) {
    PlainStretch stretch;
    bool refining = false;
    for (const Frame& frame : frames) {
        if (frame.step == &steps::seed || frame.step == &steps::edit) {
            stretch = {frame.shown};
            refining = false;
        }
        refining = refining || frame.step == &steps::add;
        if (!refining && frame.is(Step::Role::Update)) ++stretch.updates;
    }
    return stretch;
}

} // namespace lloyd
