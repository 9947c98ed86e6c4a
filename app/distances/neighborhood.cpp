#include "app/distances/neighborhood.h"

#include "app/distances/pair_rows.h"
#include "compute/core/inner_pacers.h"
#include "compute/neighbors/neighbors.h"

#include <algorithm>

namespace lloyd {
namespace {

/// The `count` nearest rows, of which `row` itself may be one.
std::vector<Neighbor> nearestTo(const Subject& subject, std::size_t row, Metric metric, std::size_t count, Backend& cpu,
                                Pacer& pacer) {
    const auto search = [&](const PairTables& tables, Pacer& own) {
        return allNeighbors(*cpu.loadPairs(tables, own), std::min(count, tables.columns()), own);
    };
    const RowSource all = pairRows(subject, metric, pacer);
    if (metric == Metric::Euclidean) return search(PairTables(row, subject.hostPoints(pacer), all), pacer);
    // The other metrics need a copy of the rows, which is made a part at a time.
    const std::size_t partRows = std::max<std::size_t>(1024, (4 << 20) / all.columns);
    std::vector<std::size_t> winners;
    Pacer quiet = pollingOnly(pacer);
    for (std::size_t first = 0; first < all.rows; first += partRows) {
        pacer.report(Phase::Distances, static_cast<double>(first) / static_cast<double>(all.rows));
        const RowSource part = rowRange(all, first, std::min(partRows, all.rows - first));
        for (const Neighbor& found : search(PairTables(rowRange(all, row, 1), part, metric, quiet), quiet))
            winners.push_back(first + found.row);
    }
    std::ranges::sort(winners);
    std::vector<Neighbor> nearest =
        search(PairTables(rowRange(all, row, 1), pickedRows(all, winners), metric, quiet), quiet);
    for (Neighbor& neighbor : nearest) neighbor.row = winners[neighbor.row];
    return nearest;
}

} // namespace

Neighborhood neighborhoodOf(const std::shared_ptr<const Subject>& subject, std::size_t row, Metric metric,
                            std::size_t count, Backend& cpu, Pacer& pacer) {
    Neighborhood found{subject, metric, {{row}}};
    for (const Neighbor& neighbor : nearestTo(*subject, row, metric, count + 1, cpu, pacer))
        if (neighbor.row != row && found.members.size() <= count)
            found.members.push_back({neighbor.row, neighbor.distance});
    for (Neighborhood::Member& member : found.members) {
        const std::vector<float> point = rowsAt(subject->hostPoints(pacer)->view(), {&member.row, 1});
        member.point = subject->info.toUser(point);
        for (const Argb color : subject->ownColors(point)) member.color = color;
    }
    return found;
}

} // namespace lloyd
