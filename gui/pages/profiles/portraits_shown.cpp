#include "gui/pages/profiles/portraits_shown.h"

#include "app/runs/cluster_colors.h"
#include "app/runs/cluster_names.h"

#include <QPixmap>
#include <QVariant>

namespace lloyd {

PortraitsShown::Entry PortraitsShown::entry(int index) const {
    if (index < firstCluster()) return {selection.get(), 0, -1, "Selection", false, 0xff8a5cd6};
    const Clusters& all = *clusters->clusters;
    const int group = index - firstCluster();
    const bool noise = group == all.count();
    const QString suggestion = clusterName(styles, all, group).isEmpty() ? clusters->suggestedNames.value(group) : "";
    return {&clusters->portrait,   static_cast<std::size_t>(group),
            noise ? -1 : group,    suggestion.isEmpty() ? clusterTitle(styles, all, group) : suggestion,
            !suggestion.isEmpty(), colorOfCluster(colors, styles, noise ? -1 : all.ids[group])};
}

std::map<int, QString> PortraitsShown::suggestions() const {
    std::map<int, QString> names;
    for (int index = firstCluster(); index < count(); ++index)
        if (const Entry each = entry(index); each.suggested) names[clusters->clusters->ids[each.cluster]] = each.name;
    return names;
}

QVariant swatchOf(Argb color) {
    QPixmap swatch(12, 12);
    swatch.fill(color);
    return swatch;
}

} // namespace lloyd
