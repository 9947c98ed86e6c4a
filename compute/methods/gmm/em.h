#pragma once

#include "compute/cluster/stage_clock.h"
#include "compute/methods/gmm/maximize.h"
#include "compute/methods/gmm/mixture.h"
#include "compute/methods/gmm/passes.h"

namespace lloyd::gmm {

/// Receives a frame, and returns whether more are wanted.
using FrameTaker = std::function<bool(Frame)>;

/// The end of one run of EM.
struct Fit {
    std::shared_ptr<const Mixture> start;
    Frame last; ///< The closing E-step. Its objective is the mean log-likelihood.
    std::vector<double> lowerBounds = {};
    bool converged = false;
    std::unique_ptr<BackendLabels> labels = {};
};

/// Expectation-maximization on one set of points.
class Em {
public:
    /// The arguments must outlive this object. Of the options, it reads those for covariances and for stopping.
    Em(const Points& points, const MixtureOptions& options, Pacer& pacer);

    const Points& points() const { return m_passes.points(); }
    Pacer& pacer() const { return *m_pacer; }
    StageClock& clock() { return m_clock; }
    bool leftDevice() const { return m_passes.leftDevice(); }

    /// What is added to each variance, in the engine's units.
    double regularization() const;

    /// The components of the groups that form when each row joins the nearest of `means`.
    Components groupedBy(std::vector<double> means, bool keepMeans);

    /// The same, but with distances measured in the covariance of all the rows. The means are kept.
    Components groupedInWhitenedSpace(std::vector<double> means);

    /// Iterates from `start`. It sends the E-step of the start, and then an M-step and an E-step for each iteration.
    Fit run(std::shared_ptr<const Mixture> start, const FrameTaker& frames);

    /// Fills in a frame's sizes and objective.
    void measure(Frame& frame);

private:
    Statistics expect(const Components& components, Moments moments, BackendLabels* labels, bool countsMoves);
    Components maximized(const Components& components, Statistics statistics, bool keepMeans);
    Components groupedUnder(const Components& equals, bool keepMeans);
    void describe(Frame& frame, const Statistics& statistics) const;

    const MixtureOptions* m_options;
    Pacer* m_pacer;
    Passes m_passes;
    StageClock m_clock;
};

} // namespace lloyd::gmm
