#include "compute/methods/kmeans/refine.h"

#include "compute/core/limits.h"
#include "compute/core/pieces.h"
#include "compute/methods/kmeans/breath.h"
#include "compute/methods/kmeans/lloyd.h"
#include "compute/methods/kmeans/steps.h"

#include <algorithm>
#include <optional>

namespace lloyd {
namespace {

/// A breath's depth is the number of centroids that it adds. The depth starts at this, or at a tenth of k if that is
/// more, and falls with each breath that fails.
constexpr int firstDepth = 5;

/// After the depth has reached 1, this many more breaths may fail. Every other one splits all the clusters, to find a
/// small group that hides within a good cluster's error, as happens with many columns.
constexpr int lastTries = 8;

/// A breath must lower the inertia by this share to be kept.
constexpr double leastGain = 1e-5;

/// Within a breath, iterations stop once the centroids' summed squared shift is this share of the mean squared error.
constexpr double roughShift = 1e-3;

/// Returns the schedule of depths. Each is used until a breath fails.
std::vector<int> depthsFor(int k) {
    const int deepest = std::min(k, maxClusters - k);
    std::vector<int> depths;
    for (int depth = std::min(std::max(firstDepth, k / 10), deepest); depth > 0; depth -= 1 + depth / 8)
        depths.push_back(depth);
    for (int i = 0; i < lastTries && deepest > 0; ++i) depths.push_back(i % 2 == 0 ? deepest : std::min(2, deepest));
    return depths;
}

/// One breath, and the frames that show it.
class Breath {
public:
    Breath(const Points& points, const Clustering& from, const Plan& plan, Pacer& pacer, bool keepsFrames)
        : m_points(points),
          m_from(from),
          m_plan(plan),
          m_pacer(pacer),
          m_iterations(from.iterations),
          m_updates(from.updates) {
        // Every pass of a breath counts as an iteration, even the closing pass that only measures the inertia.
        if (keepsFrames)
            m_sink = [this](Frame frame) {
                frame.iteration = (m_frames.empty() ? m_iterations : m_frames.back().iteration) +
                                  (frame.step == &steps::assign ? 1 : 0);
                m_frames.push_back(std::move(frame));
            };
    }

    /// Takes the breath, and returns the resulting run if its inertia is lower.
    std::optional<Clustering> take(int depth, bool adventurous, Random random) {
        const PointsInfo& info = m_points.info();
        const auto locked = static_cast<int>(m_plan.locked.size() / info.columns);
        Plan rough; // The plan is not copied whole, because its `start` can be large.
        rough.maxIterations = m_plan.maxIterations;
        rough.tolerance = m_plan.tolerance;
        rough.locked = m_plan.locked;
        rough.stopEarly = m_plan.stopEarly;
        rough.metric = m_plan.metric;
        const double meanError = m_from.engineInertia / static_cast<double>(info.totalWeight);
        if (info.meanVariance > 0)
            rough.tolerance = std::max(m_plan.tolerance, roughShift * meanError / info.meanVariance);

        Clustering run = runFrom(&steps::add, withAdded(m_points, m_from, depth, adventurous, random, m_pacer), rough);
        run = runFrom(&steps::remove, withRemoved(run, m_from.centroids->count(), locked, m_pacer), rough);
        if (!gains(run)) return {};

        run = settle(std::move(run));
        return gains(run) ? std::optional(std::move(run)) : std::nullopt;
    }

    std::vector<Frame>& frames() { return m_frames; }

private:
    bool gains(const Clustering& run) const { return run.engineInertia < m_from.engineInertia * (1 - leastGain); }

    Clustering runFrom(const Step* step, Centroids centroids, const Plan& plan) {
        const auto start = fittedTo(plan.metric, std::move(centroids), m_pacer);
        if (m_sink) m_sink({.step = step, .shown = start});
        return iterate(start, plan);
    }

    /// Continues a roughly converged run under the plan's own stopping rule. The first pass repeats the rough run's
    /// last, so it is neither counted nor shown. If no centroid moves, none of the continuation is.
    Clustering settle(Clustering rough) {
        std::vector<Frame> frames;
        const FrameSink keep = [&](Frame frame) { frames.push_back(std::move(frame)); };
        Clustering run = runLloyd(m_points, rough.centroids, m_plan, m_pacer, m_sink ? keep : FrameSink());
        if (areEqual(run.centroids->centers, rough.centroids->centers, m_pacer)) {
            rough.converged = run.converged;
            return rough;
        }
        for (std::size_t i = 1; i < frames.size(); ++i) m_sink(std::move(frames[i]));
        run.iterations = m_iterations + run.updates;
        run.updates += m_updates;
        return run;
    }

    Clustering iterate(std::shared_ptr<const Centroids> start, const Plan& plan) {
        Clustering run = runLloyd(m_points, std::move(start), plan, m_pacer, m_sink);
        run.iterations = m_iterations += run.updates + 1;
        run.updates = m_updates += run.updates;
        return run;
    }

    const Points& m_points;
    const Clustering& m_from;
    const Plan& m_plan;
    Pacer& m_pacer;
    int m_iterations, m_updates;
    FrameSink m_sink;
    std::vector<Frame> m_frames;
};

} // namespace

Clustering refine(const Points& points, Clustering run, const Plan& plan, Pacer& pacer, const FrameSink& frames) {
    const int k = run.centroids->count();
    if (static_cast<std::size_t>(k) * points.info().columns == plan.locked.size()) return run;
    const Random random = Random(plan.seed).fork(ForRefining);
    std::uint64_t breaths = 0;
    bool failed = false;
    for (const int depth : depthsFor(k)) {
        while (run.engineInertia > 0) {
            if (plan.breaths > 0 && std::cmp_equal(breaths, plan.breaths)) return run;
            // The clusters with the greatest error may merely be large, so after a failure the choice is random.
            Breath breath(points, run, plan, pacer, static_cast<bool>(frames));
            std::optional<Clustering> better = breath.take(depth, failed, random.fork(breaths++));
            failed = !better;
            if (!better) break;
            for (Frame& frame : breath.frames()) frames(std::move(frame));
            run = std::move(*better);
        }
    }
    return run;
}

} // namespace lloyd
