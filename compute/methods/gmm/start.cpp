#include "compute/methods/gmm/start.h"

#include "compute/core/text.h"
#include "compute/methods/gmm/user_units.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/effort.h"
#include "compute/methods/kmeans/seeding.h"

#include <algorithm>
#include <unordered_map>

namespace lloyd::gmm {
namespace {

/// A component with less than this share of the weight has lost all its rows, and would never win any back.
constexpr double leastLiveWeight = 1e-12;

/// The first start refines k-means, which usually finds the best one. The others leave it plain, for variety.
std::vector<float> kMeansCenters(const Em& em, const MixtureOptions& options, int index) {
    Plan plan{{.k = options.components, .seed = Random(options.seed).bits(index), .tolerance = 1e-4}};
    plan.refine = index == 0;
    // On large data, more than a few breaths would take far longer than EM itself.
    const Effort effort = effortFor(em.points().info(), plan.k, 0.5);
    plan.breaths = std::min(effort.breaths, 3 * effort.restarts);
    return cluster(em.points(), plan, em.pacer()).centroids->centers;
}

Components drawnStart(Em& em, const MixtureOptions& options, int index) {
    const MixtureStart origin = originOf(options, index);
    const Seeding seeding = origin == MixtureStart::Random ? Seeding::Random : Seeding::KMeansPlusPlus;
    const Random random = Random(options.seed).fork(ForStarts).fork(index);
    const std::vector<float> centers =
        origin == MixtureStart::KMeans ? kMeansCenters(em, options, index)
                                       : chooseSeeds(em.points(), seeding, options.components, {}, random, em.pacer());
    // Whitening lets a group reach along the direction in which the data is stretched.
    if (origin == MixtureStart::Random) return em.groupedInWhitenedSpace({centers.begin(), centers.end()});
    return em.groupedBy({centers.begin(), centers.end()}, origin != MixtureStart::KMeans);
}

/// A given mean that no row is nearest to gets an equal weight, so that it has a chance.
Components startAt(Em& em, std::vector<double> means) {
    Components start = em.groupedBy(std::move(means), true);
    for (double& weight : start.weights)
        if (weight < leastLiveWeight) weight = 1.0 / start.count();
    start.normalizeWeights();
    return start;
}

} // namespace

int startCount(const MixtureOptions& options, const PointsInfo& info) {
    if (!options.startMeans.empty()) return 1;
    if (options.restarts > 0) return options.restarts;
    const auto columns = static_cast<double>(info.columns);
    const double work = hasMatrices(options.covariance) ? columns * columns : 4 * columns;
    const double rows = static_cast<double>(info.rows) + 10 * columns; // Factorizing costs as much as that many more.
    const double seconds = 1e-9 * rows * (options.components * (work + 40) + 50 * (columns + 2));
    return static_cast<int>(std::clamp(1 / seconds, 1.0, 10.0));
}

MixtureStart originOf(const MixtureOptions& options, int index) {
    // k-means suits round groups, but cuts across long ones, which EM then seldom mends.
    constexpr std::array turns{MixtureStart::KMeans, MixtureStart::Random, MixtureStart::KMeansPlusPlus,
                               MixtureStart::Random};
    return options.start == MixtureStart::Mixed ? turns[index % turns.size()] : options.start;
}

Components startOf(Em& em, const MixtureOptions& options, int index) {
    const PointsInfo& info = em.points().info();
    Components start = options.startMeans.empty() ? drawnStart(em, options, index)
                                                  : startAt(em, meansFrom(options.startMeans, info, em.pacer()));
    if (start.count() < options.components &&
        !(options.startWeights.empty() && options.startCovariances.empty() && options.startPrecisions.empty()))
        throw Error("The start is for " + counted(options.components, "component") + ", but the data has only " +
                    counted(start.count(), "distinct row") + ".");
    if (!options.startWeights.empty()) start.weights = weightsFrom(options.startWeights, start.count());
    if (!options.startCovariances.empty())
        start.spreads = spreadsFrom(options.startCovariances, start.kind, start.count(), info, em.pacer());
    if (!options.startPrecisions.empty())
        start.spreads = spreadsFromPrecisions(options.startPrecisions, start.kind, start.count(), info, em.pacer());
    return start;
}

std::shared_ptr<const Mixture> edited(const Mixture& base, std::span<const float> centers, std::vector<int> ids) {
    const Components& old = base.components;
    std::unordered_map<int, int> indexOfId;
    for (int c = 0; c < base.count(); ++c) indexOfId[base.ids[c]] = c;
    const auto heaviest = static_cast<int>(std::ranges::max_element(old.weights) - old.weights.begin());

    Components next{old.kind, old.columns, {}, {centers.begin(), centers.end()}};
    for (std::size_t c = 0; c < ids.size(); ++c) {
        const auto found = indexOfId.find(ids[c]);
        const bool lives = found != indexOfId.end() && old.weights[found->second] >= leastLiveWeight;
        const int source = lives ? found->second : heaviest;
        next.weights.push_back(lives ? old.weights[source] : 1.0 / base.count());
        if (c == 0 || old.kind != Covariance::Tied) next.spreads.push_back(old.spreads[old.spreadIndex(source)]);
        // An edit carries seven digits, and a mean that it did not move keeps the rest.
        const std::size_t from = static_cast<std::size_t>(source) * old.columns, to = c * old.columns;
        if (std::equal(&centers[to], &centers[to] + old.columns, &base.centers[from]))
            std::copy_n(&old.means[from], old.columns, &next.means[to]);
    }
    next.normalizeWeights();
    return std::make_shared<const Mixture>(std::move(next), std::move(ids));
}

} // namespace lloyd::gmm
