#include "compute/methods/gmm/fitting.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/methods/gmm/logarithm.h"
#include "compute/methods/gmm/start.h"
#include "compute/methods/gmm/steps.h"

#include <algorithm>

namespace lloyd::gmm {
namespace {

constexpr std::size_t mostMatrixColumns = 2048, mostMoments = 100'000'000;

/// Beyond a scale of 2 to this power, or its inverse, a variance could leave the range of a double.
constexpr int greatestScale = 300;

double countedRows(const PointsInfo& info) {
    return static_cast<double>(info.totalWeight) * info.weightUnit;
}

double criterion(const Frame& frame, const PointsInfo& info, double penalty) {
    const auto parameters = static_cast<double>(mixtureOf(*frame.shown).components.freeParameters());
    return parameters * penalty - 2 * countedRows(info) * frame.objective;
}

/// Counts the directions in which components are flat, as when they rest on a few rows or on equal values. Each one
/// raises the likelihood by an amount that only the regularization bounds.
int flatDirections(const Fit& fit, double regularization) {
    int count = 0;
    for (const auto& spread : mixtureOf(*fit.last.shown).components.spreads)
        for (int j = 0; j < spread->columns; ++j)
            count +=
                2 * spread->precisions[j] * std::max({regularization, 0x1p-40 * spread->variance(j), 0x1p-100}) > 1;
    return count;
}

std::string startCaption(const Mixture& start, MixtureStart origin, int starts) {
    constexpr std::array places{"the means that k-means found", "the picks of k-means++", "random points"};
    return (starts > 1 ? "The best of " + counted(starts, "start") : "Start") + ": " +
           counted(start.count(), "component") + " at " + places[static_cast<int>(origin)] +
           ", shaped by the points nearest to each. An ellipse reaches two standard deviations.";
}

} // namespace

void requireRoom(Covariance kind, int k, const PointsInfo& info) {
    const std::string job = "a mixture of " + counted(k, "component") + " in " + counted(info.columns, "column");
    const std::string wayOut = hasMatrices(kind) ? " Use diagonal covariances, or fewer columns" : " Use fewer columns";
    if (hasMatrices(kind) && info.columns > mostMatrixColumns)
        throw Error("Full and tied covariances take at most " + counted(mostMatrixColumns, "column") +
                    ", and the data has " + grouped(info.columns) + "." + wayOut + ".");
    const std::size_t moments = k * (hasMatrices(kind) ? triangle(info.columns) : info.columns);
    if (moments > mostMoments)
        throw Error("The covariances of " + job + " take " + counted(moments, "number") + "; the limit is " +
                    grouped(mostMoments) + "." + wayOut + " or components.");
    // The start, the best result so far and two iterations have a covariance and a factor each; the rest is scratch.
    constexpr double copies = 14;
    requireHostMemory(copies * sizeof(double) * static_cast<double>(moments + k * info.columns) +
                          static_cast<double>(k) * tileRows * sizeof(float) + 8.0 * static_cast<double>(info.rows),
                      job);
}

void checkOptions(const MixtureOptions& options, const PointsInfo& info) {
    const std::size_t wanted = options.components * info.columns;
    if (!options.startMeans.empty() && options.startMeans.size() != wanted)
        throw Error("The start has " + counted(options.startMeans.size(), "value") + ", but " +
                    counted(options.components, "mean") + " of " + counted(info.columns, "column") + " need " +
                    grouped(wanted) + ".");
    if (!options.startCovariances.empty() && !options.startPrecisions.empty())
        throw Error("A start can have covariances or precisions, but not both.");
    if (std::abs(info.units.exponent) > greatestScale)
        throw Error(std::string("The data's values are too ") + (info.units.exponent > 0 ? "small" : "large") +
                    " for their covariances to be computed. Standardize them.");
    requireRoom(options.covariance, options.components, info);
}

Fit bestFit(Em& em, const MixtureOptions& options, const FrameTaker& frames, const std::vector<int>& ids) {
    const int starts = startCount(options, em.points().info());
    double seeding = 0;
    const auto seed = [&](int index) {
        em.clock().begin("Seeding");
        Stopwatch watch(em.pacer());
        auto start = std::make_shared<const Mixture>(startOf(em, options, index), ids);
        em.pacer().beginStart(index);
        seeding += watch.lap();
        return start;
    };
    const auto show = [&](const std::shared_ptr<const Mixture>& start, int index) {
        const std::string caption = startCaption(*start, originOf(options, index), starts);
        const Frame first{.step = &steps::start, .shown = start, .milliseconds = seeding, .caption = caption};
        return frames(first) ? em.run(start, frames) : Fit();
    };
    if (frames && starts == 1) return show(seed(0), 0);

    Fit best = em.run(seed(0), {});
    int bestIndex = 0;
    const int mostFlat = options.start == MixtureStart::Mixed ? flatDirections(best, em.regularization())
                                                              : std::numeric_limits<int>::max();
    for (int index = 1; index < starts; ++index) {
        Fit fit = em.run(seed(index), {});
        if (fit.last.objective <= best.last.objective || flatDirections(fit, em.regularization()) > mostFlat) continue;
        best = std::move(fit);
        bestIndex = index;
    }
    // The best start is run again for its frames, since those of all starts could fill the memory.
    return frames ? show(best.start, bestIndex) : std::move(best);
}

double bicOf(const Frame& frame, const PointsInfo& info) {
    return criterion(frame, info, logarithm(countedRows(info)));
}

double aicOf(const Frame& frame, const PointsInfo& info) {
    return criterion(frame, info, 2);
}

RunSummary summaryOf(Em& em, const Fit& fit, int wanted) {
    const PointsInfo& info = em.points().info();
    RunSummary summary{fit.last.iteration, fit.converged, fit.last.objective};
    summary.figures = {{"bic", "BIC", bicOf(fit.last, info)}};
    em.clock().finish(em.points(), summary);

    std::vector<std::string>& notes = summary.notes;
    if (const int found = fit.last.shown->count(); found < wanted)
        notes.push_back("The data has only " + counted(found, "distinct point") + ", so it makes " +
                        counted(found, "component") + " and not " + grouped(wanted) + ".");
    if (const auto empty = std::ranges::count(fit.last.sizes, 0.0); empty > 0)
        notes.push_back(counted(empty, "component") + (empty == 1 ? " is" : " are") + " the likeliest for no row.");
    if (info.meanVariance > 0 && em.regularization() > info.meanVariance / 10)
        notes.emplace_back("The added variance (reg_covar) is large beside the data's own, so it blurs the components. "
                           "Lower it, or standardize the data.");
    if (em.leftDevice()) notes.emplace_back("The mixture is too large for the GPU, so it was fitted on the CPU.");
    return summary;
}

} // namespace lloyd::gmm
