#include "app/render/center_links.h"

#include "app/render/color_plan.h"
#include "compute/core/squared_distance.h"

#include <QtMath>

#include <algorithm>
#include <cmath>

namespace lloyd {

std::vector<Spoke> SpokeArtist::draw(const Request& request, Pacer& pacer) const {
    const std::vector<std::size_t> rows = rowSample(m_subject->info.rows, mostSpokes);
    const Labels labels = request.labelledBy->labelsAt(m_subject->points(), rows, pacer);
    const std::shared_ptr<const Dataset> points = request.space->hostPoints(*m_subject, pacer);
    std::vector<Spoke> spokes(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        request.space->placeRows(*points, rows[i], {&spokes[i].place, 1});
        spokes[i].cluster = labels[i];
        pacer.poll();
    }
    std::ranges::sort(spokes, {}, &Spoke::place); // An exported picture must not give the order of the rows away.
    return spokes;
}

PointDistances DistanceArtist::draw(const Request& request, Pacer& pacer) const {
    const std::span<const std::size_t> row(&request.row, 1);
    const std::vector<float> point = m_subject->points().rows(row);
    PointDistances found;
    request.space->placeRows(*request.space->hostPoints(*m_subject, pacer), request.row, {&found.place, 1});
    if (const std::vector<Argb> colors = m_subject->ownColors(point); !colors.empty()) found.color = colors.front();
    if (request.labelledBy) found.cluster = request.labelledBy->labelsAt(m_subject->points(), row, pacer)[0];

    const std::span<const float> centers = request.shown->centers;
    for (int cluster = 0; cluster < request.shown->count(); ++cluster) {
        const double length = std::sqrt(squaredDistance(point, centers.subspan(cluster * point.size(), point.size())));
        found.nearest.push_back({cluster, m_subject->hasUnitRows()
                                              ? qRadiansToDegrees(2 * std::asin(std::min(1.0, length / 2)))
                                              : std::ldexp(length, -m_subject->info.units.exponent)});
        pacer.poll();
    }
    std::ranges::stable_sort(found.nearest, {}, &PointDistances::ToCenter::distance);
    found.nearest.resize(std::min(found.nearest.size(), mostCenters));
    return found;
}

} // namespace lloyd
