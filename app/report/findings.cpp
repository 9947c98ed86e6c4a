#include "app/report/findings.h"

#include "app/portrait/suggested_names.h"
#include "app/render/color_plan.h"
#include "app/runs/cluster_names.h"

#include <algorithm>

namespace lloyd {

std::vector<std::size_t> Findings::largest(std::size_t most) const {
    std::vector<std::size_t> groups;
    for (std::size_t group = 0; group < headings.size(); ++group)
        if (describes(group)) groups.push_back(group);
    std::ranges::stable_sort(groups, std::greater(), [&](std::size_t group) { return portrait.sizes[group]; });
    groups.resize(std::min(groups.size(), most));
    std::ranges::sort(groups);
    return groups;
}

Findings findingsOf(const TableResult& result, std::size_t leastRows, Pacer& pacer) {
    const Clusters& clusters = *result.clusters;
    Partition partition = clusters.partition(result.subject->points(), pacer);
    const std::vector<double> sizes = partition.sizes(pacer);
    ColumnStore store(result.table());
    Portrait portrait = portraitOf(store, partition, sizes.back() > 0, pacer, leastRows);
    const QStringList suggested = suggestNames(result.table(), portrait, clusters.count(), pacer);
    const std::vector<Argb> colors = result.colors ? *result.colors : planColors(clusters, *result.subject, pacer);
    Findings findings{std::move(partition), std::move(portrait)};
    for (int group = 0; group < static_cast<int>(findings.portrait.groups()); ++group) {
        const bool noise = group == clusters.count();
        // A name may well say what the few rows of a group that is not described are like.
        const bool hidden = sizes[group] < static_cast<double>(leastRows);
        const QString title = clusterTitle(hidden ? ClusterStyles() : result.styles, clusters, group);
        const bool suggests =
            !hidden && clusterName(result.styles, clusters, group).isEmpty() && !suggested.value(group).isEmpty();
        findings.headings.push_back({noise ? "" : QString::number(group), suggests ? suggested[group] : title, suggests,
                                     colorOfCluster(colors, result.styles, noise ? -1 : clusters.ids[group]),
                                     sizes[group]});
    }
    return findings;
}

} // namespace lloyd
