#include "app/render/label_places.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// Returns the place with the least sum of square roots of its distances to the others. With plain distances, a far
/// island would pull the choice to the edge of the main one.
Vec3 densestOf(const std::vector<Vec3>& places, const PlotSpace& space) {
    Vec3 units{1, 1, 1};
    for (std::size_t a = 0; space.stretched && a < space.axes.size(); ++a)
        units[a] = space.box.high[a] - space.box.low[a];
    std::vector<double> sums(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            double squared = 0;
            for (std::size_t a = 0; a < units.size(); ++a)
                squared += std::pow((places[i][a] - places[j][a]) / units[a], 2);
            const double root = std::sqrt(std::sqrt(squared));
            sums[i] += root;
            sums[j] += root;
        }
    }
    return places[std::ranges::min_element(sums) - sums.begin()];
}

} // namespace

void LabelPlacer::sample(const std::shared_ptr<const Clusters>& clusters, Pacer& pacer) {
    constexpr double rowsPerCluster = 200;
    m_sampled = nullptr;
    m_samples.clear();
    const Partition partition = clusters->partition(m_subject->points(), pacer);
    const std::vector<double> sizes = partition.sizes(pacer);
    for (int cluster = 0; cluster < partition.clusters; ++cluster) m_samples.push_back({cluster, sizes[cluster]});
    std::vector<double> credits(sizes);
    for (std::size_t row = 0; row < partition.labels.size(); ++row) {
        if (row % (1 << 20) == 0) pacer.poll();
        const int cluster = partition.clusterOf(row);
        if (cluster < 0) continue;
        if (credits[cluster] >= sizes[cluster]) {
            credits[cluster] -= sizes[cluster];
            m_samples[cluster].rows.push_back(row);
        }
        credits[cluster] += rowsPerCluster;
    }
    std::erase_if(m_samples, [](const Sample& each) { return each.rows.empty(); });
    std::ranges::stable_sort(m_samples, std::greater(), &Sample::size);
    m_sampled = clusters;
}

std::vector<LabelPlace> LabelPlacer::draw(const Request& request, Pacer& pacer) {
    if (m_sampled != request.clusters) sample(request.clusters, pacer);
    const std::shared_ptr<const Dataset> points = request.space->hostPoints(*m_subject, pacer);
    std::vector<LabelPlace> labels(m_samples.size());
    parallelFor(labels.size(), 1, pacer, [&](std::size_t index, std::size_t) {
        const Sample& each = m_samples[index];
        std::vector<Vec3> places(each.rows.size());
        for (std::size_t i = 0; i < places.size(); ++i)
            request.space->placeRows(*points, each.rows[i], {&places[i], 1});
        labels[index] = {each.cluster, request.clusters->ids[each.cluster], densestOf(places, *request.space)};
    });
    return labels;
}

} // namespace lloyd
