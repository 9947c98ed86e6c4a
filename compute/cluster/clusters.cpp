#include "compute/cluster/clusters.h"

#include <algorithm>

namespace lloyd {

Partition Clusters::result(const Points& points, Pacer& pacer) const {
    return {rowLabels(points, pacer), count(), strengths(points, pacer)};
}

Partition Clusters::labelNewRows(const Points&, const Points& fresh, Pacer& pacer) const {
    return result(fresh, pacer);
}

Labels Clusters::labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const {
    const Labels all = rowLabels(points, pacer);
    Labels some(rows.size(), labelCount());
    for (std::size_t i = 0; i < rows.size(); ++i) some.view().set(i, all[rows[i]]);
    return some;
}

void Clusters::place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const {
    if (!labels || labels->count() != labelCount()) labels = points.makeLabels(labelCount());
    labels->setLabels(rowLabels(points, pacer), pacer);
}

int unusedId(std::span<const int> ids) {
    std::vector<bool> used(ids.size() + 1);
    for (const int id : ids)
        if (id < std::ssize(used)) used[id] = true;
    return static_cast<int>(std::ranges::find(used, false) - used.begin());
}

} // namespace lloyd
