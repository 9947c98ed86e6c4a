#include "app/runs/cluster_names.h"

#include "compute/cluster/clusters.h"

#include <QRegularExpression>

namespace lloyd {

QString clusterName(const ClusterStyles& styles, const Clusters& clusters, int index) {
    const auto found = index >= 0 && index < clusters.count() ? styles.find(clusters.ids[index]) : styles.end();
    return found == styles.end() ? QString() : found->second.name;
}

QString clusterTitle(const ClusterStyles& styles, const Clusters& clusters, int index) {
    if (index < 0 || index >= clusters.count()) return "Noise";
    const QString name = clusterName(styles, clusters, index);
    return name.isEmpty() ? "Cluster " + QString::number(index) : name;
}

ClusterStyles stylesByNumber(const ClusterStyles& byId, const Clusters& result) {
    ClusterStyles byNumber;
    for (int number = 0; number < result.count(); ++number)
        if (const auto found = byId.find(result.ids[number]); found != byId.end() && found->second != ClusterStyle())
            byNumber[number] = found->second;
    return byNumber;
}

ClusterStyles stylesById(const ClusterStyles& byNumber, const Clusters& result) {
    ClusterStyles byId;
    for (const auto& [number, style] : byNumber)
        if (number < result.count()) byId[result.ids[number]] = style;
    return byId;
}

std::vector<std::string> namesOfClusters(const ClusterStyles& byNumber, int count) {
    std::vector<std::string> names;
    for (const auto& [number, style] : byNumber) {
        if (number >= count || style.name.isEmpty()) continue;
        names.resize(count);
        names[number] = style.name.toStdString();
    }
    return names;
}

QString tidyName(const QString& text) {
    static const QRegularExpression controls(R"(\p{Cc})");
    QString name = QString(text).replace(controls, " ").simplified().left(longestName);
    if (!name.isEmpty() && name.back().isHighSurrogate()) name.chop(1);
    return name.trimmed();
}

} // namespace lloyd
