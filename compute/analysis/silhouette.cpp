#include "compute/analysis/silhouette.h"

#include "compute/analysis/mean_distances.h"
#include "compute/core/random.h"

#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/point_store.h"
#endif

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// Returns how many points are scored at most. The clock plays no part, so that results repeat on a machine.
std::size_t mostPointsFor(const Points& points, Silhouette::Wait wait) {
    if (wait == Silhouette::Wait::Any) return points.info().totalWeight;
    const std::size_t columns = points.info().columns;
    double work = 8.192e9; // In pairs x (columns + 6). Two cores do this in some tenths of a second: 32,000 in 2-D.
#ifdef LLOYD_WITH_CUDA
    if (const cuda::PointStore* store = points.onDevice())
        work = (wait == Silhouette::Wait::Seconds ? 2.2e11 : 2.2e10) * store->context->device().multiprocessors;
#endif
    constexpr std::size_t mostCopiedValues = 1 << 28;
    return std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(work / static_cast<double>(columns + 6))), 2000,
                                   mostCopiedValues / columns);
}

/// Lays the weights end to end, cuts them in `count` equal parts, and takes one place at random from each. So where
/// `count` is the total weight, every row comes as often as its weight says.
std::vector<std::size_t> sampleRows(const Points& points, std::size_t count, Random random, Pacer& pacer) {
    const PointsInfo& info = points.info();
    std::vector<std::size_t> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t begin = i * info.totalWeight / count, end = (i + 1) * info.totalWeight / count;
        places[i] = begin + random.bits(i) % (end - begin);
    }
    if (!info.weighted) return places;

    const Buffer<std::uint32_t> weights = points.weights(pacer);
    std::size_t row = 0;
    std::uint64_t reached = weights[0];
    for (std::size_t& place : places) {
        while (reached <= place) reached += weights[++row];
        place = row;
    }
    return places;
}

} // namespace

Silhouette::Silhouette(const Points& points, std::uint64_t seed, Pacer& pacer, bool byCosine, Wait wait)
    : m_points(&points),
      m_byCosine(byCosine),
      m_rows(sampleRows(points, std::min<std::size_t>(points.info().totalWeight, mostPointsFor(points, wait)),
                        Random(seed).fork(ForSampling), pacer)) {}

Labels Silhouette::labelsOf(const Clusters& clusters, Pacer& pacer) const {
    // A method labels a few rows on the host. A GPU labels all rows sooner than the host would its far larger sample.
    return m_points->onDevice() ? clusters.Clusters::labelsAt(*m_points, m_rows, pacer)
                                : clusters.labelsAt(*m_points, m_rows, pacer);
}

std::optional<PointSilhouettes> Silhouette::valuesFor(const Clusters& clusters, Pacer& pacer) const {
    const Labels labels = labelsOf(clusters, pacer);
    PointSilhouettes scored{{}, std::vector<std::size_t>(clusters.count() + 1)};
    for (std::size_t i = 0; i < m_rows.size(); ++i)
        if (labels[i] < clusters.count()) ++scored.starts[labels[i] + 1]; // Noise is not a cluster.
    if (std::ranges::count_if(scored.starts, [](std::size_t size) { return size > 0; }) < 2) return {};
    std::partial_sum(scored.starts.begin(), scored.starts.end(), scored.starts.begin());

    std::vector<std::size_t> order(scored.starts.back()), next = scored.starts;
    for (std::size_t i = 0; i < m_rows.size(); ++i)
        if (labels[i] < clusters.count()) order[next[labels[i]]++] = m_rows[i];
    scored.values.reserve(order.size());
    for (const auto& known : silhouettes::meanDistances(*m_points, order, scored.starts, m_byCosine, pacer))
        scored.values.push_back(known.silhouette());
    scored.mean = std::accumulate(scored.values.begin(), scored.values.end(), 0.0) / static_cast<double>(order.size());
    return scored;
}

std::optional<double> Silhouette::meanFor(const Clusters& clusters, Pacer& pacer) const {
    const std::optional<PointSilhouettes> scored = valuesFor(clusters, pacer);
    return scored ? std::optional(scored->mean) : std::nullopt;
}

} // namespace lloyd
