#include "compute/methods/gmm/em.h"

#include "compute/methods/gmm/steps.h"
#include "compute/methods/gmm/user_units.h"

#include <cmath>

namespace lloyd::gmm {

Em::Em(const Points& points, const MixtureOptions& options, Pacer& pacer)
    : m_options(&options), m_pacer(&pacer), m_passes(points), m_clock(pacer) {}

double Em::regularization() const {
    return std::ldexp(m_options->regularization, 2 * points().info().units.exponent);
}

Statistics Em::expect(const Components& components, Moments moments, BackendLabels* labels, bool countsMoves) {
    Statistics statistics{components.densities(moments, *m_pacer), {}};
    statistics.totals = m_passes.run(statistics.densities, *m_pacer, labels, {.countsMoves = countsMoves});
    return statistics;
}

Components Em::maximized(const Components& components, Statistics statistics, bool keepMeans) {
    for (;;) {
        if (auto next =
                maximize(components, statistics, {m_options->covariance, regularization(), keepMeans}, *m_pacer))
            return std::move(*next);
        const PassShape shape = statistics.densities.shape;
        statistics.densities = components.densities(shape.moments, *m_pacer, true);
        statistics.densities.shape = shape;
        statistics.totals = m_passes.run(statistics.densities, *m_pacer);
    }
}

Components Em::groupedBy(std::vector<double> means, bool keepMeans) {
    // Among equal round components, the likeliest is the nearest. These make a log density exactly the negative of a
    // squared distance, so that ties go to the lowest index.
    const PointsInfo& info = points().info();
    const auto columns = static_cast<int>(info.columns);
    const std::size_t k = means.size() / columns;
    std::vector<Spread> unit{{columns, true, std::vector(columns, 0.5)}};
    factorize(unit, *m_pacer);
    unit.front().logDeterminant = 0;
    const Components round{Covariance::Spherical, columns, std::vector(k, 1.0), std::move(means),
                           Spreads(k, shared(std::move(unit)).front())};

    return groupedUnder(round, keepMeans);
}

Components Em::groupedInWhitenedSpace(std::vector<double> means) {
    Components equals = groupedBy(std::vector<double>(points().info().columns), false);
    const std::size_t k = means.size() / equals.columns;
    equals.weights.assign(k, 1 / static_cast<double>(k));
    equals.means = std::move(means);
    if (equals.kind != Covariance::Tied) equals.spreads = Spreads(k, equals.spreads.front());
    return groupedUnder(equals, true);
}

Components Em::groupedUnder(const Components& equals, bool keepMeans) {
    Statistics statistics{equals.densities(momentsFor(m_options->covariance), *m_pacer), {}};
    statistics.densities.shape.hard = true;
    statistics.totals = m_passes.run(statistics.densities, *m_pacer);
    return maximized(equals, std::move(statistics), keepMeans);
}

void Em::describe(Frame& frame, const Statistics& statistics) const {
    const PointsInfo& info = points().info();
    const double* sizes = &statistics.totals[PassShape::sizesAt];
    frame.sizes.assign(sizes, sizes + frame.shown->count());
    for (double& size : frame.sizes) size *= info.weightUnit;
    frame.objective = statistics.totals[PassShape::likelihoodAt] / static_cast<double>(info.totalWeight) +
                      statistics.densities.offset + likelihoodShift(info);
    frame.moved = static_cast<std::uint64_t>(statistics.totals[PassShape::movedAt]);
}

void Em::measure(Frame& frame) {
    describe(frame, expect(mixtureOf(*frame.shown).components, Moments::None, nullptr, false));
}

Fit Em::run(std::shared_ptr<const Mixture> start, const FrameTaker& frames) {
    Fit fit{start, {}};
    fit.labels = points().makeLabels(start->count());
    std::vector<double>& bounds = fit.lowerBounds;
    m_clock.begin("Iterations");
    // A pass is the E-step of one mixture. It also sums what the M-step needs, and gives the likelihood that the M-step
    // before it reached.
    for (std::shared_ptr<const Mixture> mixture = std::move(start);;) {
        const auto done = static_cast<int>(bounds.size());
        const double previous = done > 1 ? bounds[done - 2] : m_options->previousLowerBound;
        fit.converged = done > 0 && std::abs(bounds.back() - previous) < m_options->tolerance;
        const bool closes = fit.converged || done == m_options->maxIterations;
        if (closes) m_clock.begin("Labelling");
        m_pacer->reportIteration(closes ? done : done + 1);

        Stopwatch watch(*m_pacer);
        Frame frame{&steps::expect, closes ? done : done + 1, mixture, mixture};
        Statistics statistics = expect(mixture->components, closes ? Moments::None : momentsFor(m_options->covariance),
                                       frames || closes ? fit.labels.get() : nullptr, frames && done > 0);
        describe(frame, statistics);
        if (!closes) {
            bounds.push_back(frame.objective);
            mixture = std::make_shared<const Mixture>(maximized(mixture->components, std::move(statistics), false),
                                                      mixture->ids);
        }
        frame.milliseconds = watch.lap();

        const Frame before = std::exchange(fit.last, frame);
        if (frames && done > 0 &&
            !frames({&steps::maximize, done, frame.shown, before.shown, before.sizes, 0, frame.objective}))
            return fit;
        if ((frames && !frames(std::move(frame))) || closes) return fit;
    }
}

} // namespace lloyd::gmm
