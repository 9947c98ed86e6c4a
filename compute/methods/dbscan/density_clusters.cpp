#include "compute/methods/dbscan/density_clusters.h"

#include "compute/core/parallel.h"
#include "compute/methods/dbscan/growth.h"
#include "compute/neighbors/search/neighbor_search.h"

namespace lloyd::dbscan {
namespace {

constexpr std::size_t grain = 1 << 16;

/// Gives each row the label `table[2 * cluster + core]`, where `cluster` is the one that the row has at `growth`. That
/// is `scan.count()` for a row that has none.
Labels labelsAfter(const Scan& scan, Growth growth, std::span<const int> table, int labelCount, const Points& points,
                   Pacer& pacer) {
    const std::uint32_t* ranks = growth.partial > 0 ? growthRanks(scan, points, pacer).data() : nullptr;
    Labels labels(scan.labels.size(), labelCount);
    parallelFor(labels.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView from = scan.labels.view(), to = labels.view();
        const std::uint8_t* core = scan.core.data();
        const int* entries = table.data();
        const int none = scan.count();
        const auto [whole, partial, finished] = growth;
        for (std::size_t row = begin; row < end; ++row) {
            const int label = from[row];
            const bool joined =
                finished || (core[row] && (label < whole || (label == whole && ranks && ranks[row] < partial)));
            to.set(row, entries[2 * (joined ? label : none) + core[row]]);
        }
    });
    return labels;
}

class Shades : public Clusters {
public:
    Shades(std::shared_ptr<const Scan> scan, Growth growth) : m_scan(std::move(scan)), m_growth(growth) {
        ids.resize(shade::count);
    }

    Labels rowLabels(const Points& points, Pacer& pacer) const override {
        std::vector<int> table;
        for (const int id : m_scan->ids) table.insert(table.end(), {shade::of(id, false), shade::of(id, true)});
        table.insert(table.end(), {shade::noise, shade::waitingCore});
        return labelsAfter(*m_scan, m_growth, table, labelCount(), points, pacer);
    }

private:
    std::shared_ptr<const Scan> m_scan;
    Growth m_growth;
};

} // namespace

DensityClusters::DensityClusters(std::shared_ptr<const Scan> found, Growth reached)
    : scan(std::move(found)), growth(reached), shades(std::make_shared<const Shades>(scan, growth)) {
    ids.assign(scan->ids.begin(), scan->ids.begin() + growth.whole + (growth.partial > 0 ? 1 : 0));
    hasNoise = true;
}

Labels DensityClusters::rowLabels(const Points& points, Pacer& pacer) const {
    std::vector<int> table;
    for (int cluster = 0; cluster <= scan->count(); ++cluster) table.insert(table.end(), 2, std::min(cluster, count()));
    return labelsAfter(*scan, growth, table, labelCount(), points, pacer);
}

Labels DensityClusters::labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const {
    if (!growth.finished) return Clusters::labelsAt(points, rows, pacer);
    Labels some(rows.size(), labelCount());
    for (std::size_t i = 0; i < rows.size(); ++i) some.view().set(i, scan->labels[rows[i]]);
    return some;
}

Strengths DensityClusters::strengths(const Points&, Pacer& pacer) const {
    Strengths core{"core", Buffer<float>(scan->core.size())};
    parallelFor(scan->core.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        std::copy(&scan->core[begin], scan->core.data() + end, &core.values[begin]);
    });
    return core;
}

Partition DensityClusters::labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const {
    const int noise = scan->count();
    Partition found{Labels(fresh.info().rows, noise + 1), noise};
    const Buffer<NearestRow> nearest =
        NeighborSearch(own, pacer, scan->core).nearestRows(fresh, pacer, scan->rule.limit);
    parallelFor(fresh.info().rows, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            found.labels.view().set(row, nearest[row].row != noRow ? scan->labels[nearest[row].row] : noise);
    });
    return found;
}

} // namespace lloyd::dbscan
