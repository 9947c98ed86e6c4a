#include "compute/methods/kmeans/lloyd.h"

#include "compute/core/pieces.h"
#include "compute/core/squared_distance.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/methods/kmeans/repair.h"
#include "compute/methods/kmeans/steps.h"

#include <algorithm>
#include <bit>
#include <optional>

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
        m_result.assignment = makeAssignment(points, start->count());
        m_result.centroids = std::move(start);
    }

    Clustering run() {
        bool labelled = false;
        while (!ended()) {
            const std::shared_ptr<const Centroids> first = m_result.centroids;
            labelled = m_result.assignment->iterate(
                first->centers, nextBatch(), [this](const Pass& pass) { return take(pass); }, m_pacer);
            if (!ended()) m_pacer.reportIteration(m_result.iterations);
        }
        m_result.assignment->trim();
        if (!labelled) m_result.assignment->relabel(centroids(), m_pacer);
        finish();
        return std::move(m_result);
    }

private:
    std::span<const float> centroids() const { return m_result.centroids->centers; }

    /// The sizes are set only by the pass that ends the run.
    bool ended() const { return !m_result.sizes.empty(); }

    PassPlan nextBatch() const {
        constexpr int passesUnderTolerance = 4; // Bounds the passes that are thrown away.
        const int updatesLeft = m_closing ? 0 : m_plan.maxIterations - m_result.updates;
        const int most = m_plan.tolerance > 0 ? passesUnderTolerance : 1024;
        return {std::min(updatesLeft, most - 1) + 1, m_locked, m_plan.stopEarly, updatesLeft < most,
                m_plan.metric == KMeansMetric::Cosine};
    }

    bool take(const Pass& pass) {
        if (advance(pass)) return true;
        m_result.sizes = sizesOf(pass.sums, m_info);
        if (pass.inertia) m_inertia = totalOf(*pass.inertia);
        return false;
    }

    /// Takes in one pass and the update that follows it. Returns false if the run ends with that pass.
    bool advance(const Pass& pass) {
        if (!m_closing) ++m_result.iterations;
        sendAssign(pass);
        const bool anyEmpty = pass.sums.anyEmpty(m_locked);
        if (m_closing) {
            m_result.converged = m_result.converged || (pass.moved == 0 && !anyEmpty);
            return false;
        }
        if (anyEmpty) {
            ClusterSums sums = pass.sums.copy(m_pacer);
            if (!repairEmptyClusters(m_points, *m_result.assignment, centroids(), m_locked, sums, m_pacer).empty()) {
                update(sums, &steps::repair);
                return true;
            }
        }
        if (m_plan.stopEarly && pass.moved == 0) {
            m_result.converged = true;
            return false;
        }
        update(pass.sums, &steps::update);
        return true;
    }

    void update(const ClusterSums& sums, const Step* step) {
        const std::shared_ptr<const Centroids> before = m_result.centroids;
        m_result.centroids =
            fittedTo(m_plan.metric, {sums.means(before->centers, m_locked, m_pacer), before->ids}, m_pacer);
        ++m_result.updates;
        if (m_frames) send({step, m_result.iterations, m_result.centroids, before}, sums);

        // Rounding can make labels cycle for ever. Brent's method sees that from one saved set of centroids.
        const bool cycling = m_saved && areEqual(m_saved->centers, centroids(), m_pacer);
        if (std::has_single_bit(static_cast<unsigned>(m_result.updates))) m_saved = m_result.centroids;
        const bool withinTolerance =
            m_plan.tolerance > 0 && squaredShiftFrom(before->centers) <= m_plan.tolerance * m_info.meanVariance;
        m_result.converged = m_plan.stopEarly && (cycling || withinTolerance);
        m_closing = m_result.converged || m_result.updates == m_plan.maxIterations;
    }

    double squaredShiftFrom(std::span<const float> before) const {
        double sum = 0;
        inPieces(before.size(), 1, m_pacer, [&](std::size_t begin, std::size_t end) {
            sum = squaredDistance(before.subspan(begin, end - begin), centroids().subspan(begin), sum);
        });
        return sum;
    }

    void sendAssign(const Pass& pass) {
        if (!m_frames) return;
        send({.step = &steps::assign,
              .iteration = m_result.iterations,
              .shown = m_result.centroids,
              .labelledBy = m_result.centroids,
              .moved = pass.moved,
              .milliseconds = pass.milliseconds},
             pass.sums);
    }

    void send(Frame&& frame, const ClusterSums& sums) {
        measure(frame, sums, m_info, m_pacer);
        m_frames(std::move(frame));
    }

    void finish() {
        const double inertia = m_inertia ? *m_inertia : totalOf(m_result.assignment->inertia(centroids(), m_pacer));
        // A cluster that is empty even now has no point left to take: the data has fewer distinct points than k.
        const bool anyEmpty = std::count(m_result.sizes.begin() + m_locked, m_result.sizes.end(), 0.0) > 0;
        if (anyEmpty && (!m_closing || inertia == 0)) {
            m_result.centroids = withoutEmpty(*m_result.centroids, m_result.sizes, m_locked, m_pacer);
            m_result.assignment = makeAssignment(m_points, m_result.centroids->count());
            Stopwatch watch(m_pacer);
            const ClusterSums sums = m_result.assignment->assign(centroids(), m_pacer);
            m_result.assignment->trim();
            sendAssign({sums, 0, watch.lap()});
            m_result.sizes = sizesOf(sums, m_info);
        }
        m_result.engineInertia = inertia;
        m_result.inertia = m_info.inertiaToUser(inertia);
    }

    const Points& m_points;
    const PointsInfo& m_info;
    const Plan& m_plan;
    Pacer& m_pacer;
    const FrameSink& m_frames;
    int m_locked;
    Clustering m_result;
    std::shared_ptr<const Centroids> m_saved;
    bool m_closing = false;          ///< The centroids are final, and one more pass gives their labels.
    std::optional<double> m_inertia; ///< Set if the run's last pass summed the inertia.
};

} // namespace

Clustering runLloyd(const Points& points, std::shared_ptr<const Centroids> start, const Plan& plan, Pacer& pacer,
                    const FrameSink& frames) {
    return LloydRun(points, std::move(start), plan, pacer, frames).run();
}

} // namespace lloyd
