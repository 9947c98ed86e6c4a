#include "compute/methods/kmeans/sweep.h"

#include "compute/analysis/silhouette.h"
#include "compute/core/text.h"

#include <algorithm>

namespace lloyd {

const SweepEntry* Sweep::suggestion() const {
    const auto best = std::ranges::max_element(entries, {}, &SweepEntry::silhouette);
    return best != entries.end() && best->silhouette ? &*best : nullptr;
}

std::vector<std::string> Sweep::caveats() const {
    constexpr double weakSilhouette = 0.5; // Where Kaufman and Rousseeuw (1990) draw the line.
    std::vector<std::string> sentences;
    if (sampled) sentences.push_back("The silhouette is of a sample of " + counted(silhouettePoints, "point") + ".");
    const SweepEntry* best = suggestion();
    if (best && best->silhouette <= weakSilhouette)
        sentences.emplace_back("No silhouette is above 0.5: the clusters overlap, are not round, or are not there.");
    else if (best && best == &entries.back() && entries.size() > 1)
        sentences.emplace_back("The best k is the last one tried, so a larger one may be better.");
    return sentences;
}

Sweep sweep(const Points& points, Plan plan, int fromK, int toK, Pacer& pacer,
            const std::function<void(const Sweep&)>& grown, const std::function<void(Plan&)>& adapt) {
    if (fromK > toK) throw Error("The range of k is empty: it ends before it starts.");
    plan.k = toK;
    checkOptions(plan);
    const Silhouette silhouette(points, plan.seed, pacer, plan.metric == KMeansMetric::Cosine);
    Sweep result{{}, silhouette.pointsUsed(), silhouette.isSample()};
    for (plan.k = fromK; plan.k <= toK; ++plan.k) {
        if (adapt) adapt(plan);
        const Clustering run = cluster(points, plan, pacer);
        if (run.centroids->count() < plan.k) break;
        result.entries.push_back({plan.k, run.inertia, silhouette.meanFor(*run.centroids, pacer), run.iterations});
        if (grown) grown(result);
    }
    return result;
}

} // namespace lloyd
