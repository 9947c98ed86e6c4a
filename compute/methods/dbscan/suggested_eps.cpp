#include "compute/methods/dbscan/suggested_eps.h"

#include "compute/methods/dbscan/neighbor_limit.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>
#include <tuple>

namespace lloyd::dbscan {
namespace {

/// What DBSCAN gave for one eps. Only the major clusters count, since *specks* come and go at any eps.
struct Trial {
    double eps;
    int clusters = 0, specks = 0;
    double entropy = 0; ///< Of their sizes. It changes when they split or merge, but hardly when they all grow.
    double share = 0;   ///< Of all the weight, in them.
    double largest = 0; ///< The same, in the largest.
};

Trial tryEps(Scanner& scanner, double eps, std::uint64_t weight, const Points& points) {
    scanner.findCores({neighborLimit(points, eps), weight});
    scanner.linkCores();
    scanner.joinBorders();
    std::vector<double> sizes;
    for (const Tally& tally : scanner.tally().value_or(std::vector<Tally>()))
        sizes.push_back(static_cast<double>(tally.weight));
    if (sizes.empty()) return {eps};
    std::ranges::sort(sizes); // The sums below must not depend on the order of the tallies.

    constexpr double leastOfLargest = 0.05;
    const double least = std::max(2 * static_cast<double>(weight), leastOfLargest * sizes.back());
    const auto total = static_cast<double>(points.info().totalWeight);
    Trial trial{.eps = eps, .largest = sizes.back() / total};
    trial.specks = static_cast<int>(std::erase_if(sizes, [&](double size) { return size < least; }));
    double major = 0;
    for (const double size : sizes) major += size;
    for (const double size : sizes) trial.entropy -= size / major * std::log(size / major);
    trial.clusters = static_cast<int>(sizes.size());
    trial.share = major / total;
    return trial;
}

/// The consecutive trials with two clusters or more, and about the same entropy, that count for most. Each counts by
/// the fourth power of its share, since a few dense cores alone are steady too. It counts for less if it is more
/// lopsided than two equal clusters, since one small group often stays apart long after all the others have merged.
std::span<const Trial> steadiest(std::span<const Trial> trials) {
    constexpr double tolerance = 0.2; // Two of seven equal clusters that merge change the entropy by this much.
    std::span<const Trial> best;
    double bestScore = 0;
    for (std::size_t first = 0; first < trials.size(); ++first) {
        double low = INFINITY, high = 0, score = 0;
        for (std::size_t last = first; last < trials.size() && trials[last].clusters >= 2; ++last) {
            low = std::min(low, trials[last].entropy);
            high = std::max(high, trials[last].entropy);
            if (high - low > tolerance) break;
            score +=
                std::pow(trials[last].share, 4) * std::min(1.0, std::pow(trials[last].entropy / std::numbers::ln2, 2));
            if (score <= bestScore) continue;
            bestScore = score;
            best = trials.subspan(first, last - first + 1);
        }
    }
    return best;
}

double toTwoDigits(double value) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific, 1).ptr;
    std::from_chars(text.data(), end, value);
    return value;
}

} // namespace

double suggestEps(Scanner& scanner, const KDistances& curve, const Points& points) {
    // Without a curve, no eps gives a core row. With a flat one, every row is one by its duplicates alone.
    const double typical = std::ldexp(1.0, -points.info().units.exponent);
    if (curve.quantiles.empty()) return toTwoDigits(typical);
    const auto positive = std::ranges::upper_bound(curve.quantiles, 0.0);
    if (positive == curve.quantiles.end()) return toTwoDigits(typical / 100);

    constexpr int mostTrials = 40;
    const double low = std::max(*positive, curve.at(0.25)), high = 2 * std::max(low, curve.at(0.99));
    // With more columns, a neighbourhood's volume grows faster with eps.
    const double leastRatio = points.info().columns <= 3 ? 1.19 : 1.09;
    const double ratio = std::max(leastRatio, std::pow(high / low, 1.0 / mostTrials));
    std::vector<Trial> trials{tryEps(scanner, toTwoDigits(low), curve.weight, points)};
    while (trials.back().eps < high && trials.back().largest < 0.95)
        trials.push_back(tryEps(scanner, toTwoDigits(trials.back().eps * ratio), curve.weight, points));

    // With no steady stretch, the knee of the curve has to do.
    const std::span<const Trial> steady = steadiest(trials);
    if (steady.size() < 2) return toTwoDigits(1.05 * std::max(low, curve.at(0.9))); // The factor outweighs rounding.

    // Late in the stretch, the clusters have taken in their fringes. Of the trials that have as many as there, the one
    // with the fewest specks wins.
    const Trial& late = steady[(2 * steady.size() - 1) / 3];
    return std::ranges::min_element(steady, {},
                                    [&](const Trial& trial) {
                                        return std::tuple(trial.clusters != late.clusters, trial.specks,
                                                          std::abs(&trial - &late));
                                    })
        ->eps;
}

} // namespace lloyd::dbscan
