#include "compute/kmeans/lloyd.h"

#include "compute/kmeans/frame_making.h"
#include "compute/kmeans/repair.h"

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

/// The backend runs passes in batches, and ends one by itself only when nothing moved or a cluster is empty. The other
/// rules are applied here, to the sums that each pass left, and any passes beyond the stop are thrown away.
class LloydRun {
public:
    LloydRun(const Points& points, std::shared_ptr<const Centroids> start, const Plan& plan, Pacer& pacer,
             const FrameSink& frames)
        : m_points(points),
          m_info(points.info()),
          m_plan(plan),
          m_pacer(pacer),
          m_frames(frames),
          m_locked(static_cast<int>(plan.locked.size() / m_info.columns)) {
        m_result.assignment = points.makeAssignment(start->count());
        m_result.centroids = std::move(start);
    }

    Clustering run() {
        for (;;) {
            std::vector<Pass> batch = m_result.assignment->iterate(centroids(), nextBatch(), m_pacer);
            for (Pass& pass : batch) {
                if (advance(pass)) continue;
                if (&pass != &batch.back()) m_result.assignment->relabel(centroids(), m_pacer);
                finish(pass);
                return std::move(m_result);
            }
            m_pacer.reportIteration(m_result.iterations);
        }
    }

private:
    std::span<const float> centroids() const { return m_result.centroids->values; }

    PassPlan nextBatch() const {
        constexpr int passesUnderTolerance = 4; // Bounds the passes that are thrown away.
        const int updatesLeft = m_closing ? 0 : m_plan.maxIterations - m_result.updates;
        const int most = m_plan.tolerance > 0 ? passesUnderTolerance : 1024;
        return {std::min(updatesLeft, most - 1) + 1, m_locked, m_plan.stopEarly};
    }

    /// Takes in one pass and the update that follows it. Returns false if the run ends with that pass.
    bool advance(Pass& pass) {
        if (!m_closing) ++m_result.iterations;
        sendAssign(pass);
        const bool anyEmpty = pass.sums.anyEmpty(m_locked);
        if (m_closing) {
            m_result.converged = m_result.converged || (pass.moved == 0 && !anyEmpty);
            return false;
        }
        const bool repaired =
            anyEmpty &&
            !repairEmptyClusters(m_points, *m_result.assignment, centroids(), m_locked, pass.sums, m_pacer).empty();
        if (m_plan.stopEarly && pass.moved == 0 && !repaired) {
            m_result.converged = true;
            return false;
        }
        update(pass.sums, repaired);
        return true;
    }

    void update(const ClusterSums& sums, bool repaired) {
        const std::shared_ptr<const Centroids> before = m_result.centroids;
        m_result.centroids = std::make_shared<Centroids>(Centroids{sums.means(before->values, m_locked), before->ids});
        ++m_result.updates;
        if (m_frames) {
            const FrameKind kind = repaired ? FrameKind::Repair : FrameKind::Update;
            m_frames(measured({kind, m_result.iterations, m_result.centroids, before}, sums, m_info));
        }

        // Rounding can make labels cycle for ever. Brent's method sees that from one saved set of centroids.
        const bool cycling = m_saved && m_saved->values == m_result.centroids->values;
        if (std::has_single_bit(static_cast<unsigned>(m_result.updates))) m_saved = m_result.centroids;
        const bool withinTolerance = m_plan.tolerance > 0 && squaredDistance(before->values, centroids()) <=
                                                                 m_plan.tolerance * m_info.meanVariance;
        m_result.converged = m_plan.stopEarly && (cycling || withinTolerance);
        m_closing = m_result.converged || m_result.updates == m_plan.maxIterations;
    }

    void sendAssign(const Pass& pass) {
        if (!m_frames) return;
        m_frames(measured({.kind = FrameKind::Assign,
                           .iteration = m_result.iterations,
                           .shown = m_result.centroids,
                           .labelledBy = m_result.centroids,
                           .moved = pass.moved,
                           .milliseconds = pass.milliseconds},
                          pass.sums, m_info));
    }

    void finish(Pass& last) {
        const double inertia = totalOf(m_result.assignment->inertia(centroids(), m_pacer));
        // A cluster that is empty even now has no point left to take: the data has fewer distinct points than k.
        if (last.sums.anyEmpty(m_locked) && (!m_closing || inertia == 0)) {
            m_result.centroids = withoutEmpty(*m_result.centroids, last.sums, m_locked);
            m_result.assignment = m_points.makeAssignment(m_result.centroids->count());
            last = m_result.assignment->iterate(centroids(), {}, m_pacer).front();
            last.moved = 0;
            sendAssign(last);
        }
        m_result.engineInertia = inertia;
        m_result.inertia = m_info.inertiaToUser(inertia);
        m_result.sizes = sizesOf(last.sums, m_info);
    }

    const Points& m_points;
    const PointsInfo& m_info;
    const Plan& m_plan;
    Pacer& m_pacer;
    const FrameSink& m_frames;
    int m_locked;
    Clustering m_result;
    std::shared_ptr<const Centroids> m_saved;
    bool m_closing = false; ///< The centroids are final, and one more pass gives their labels.
};

} // namespace

Clustering runLloyd(const Points& points, std::shared_ptr<const Centroids> start, const Plan& plan, Pacer& pacer,
                    const FrameSink& frames) {
    return LloydRun(points, std::move(start), plan, pacer, frames).run();
}

} // namespace lloyd
