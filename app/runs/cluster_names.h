#pragma once

#include "app/runs/annotations.h"

#include <string>
#include <vector>

namespace lloyd {

class Clusters;

/// The user's name for the cluster at `index`, or an empty string. Noise has none.
QString clusterName(const ClusterStyles& styles, const Clusters& clusters, int index);

/// The user's name, or else "Cluster 3". An `index` of -1 or `Clusters::count` gives "Noise".
QString clusterTitle(const ClusterStyles& styles, const Clusters& clusters, int index);

// Two runs with the same result may give its clusters different ids, but they number them alike. So a `Setup` keeps its
// styles by cluster number, and these two functions convert. They drop the styles of clusters that `result` lacks.

ClusterStyles stylesByNumber(const ClusterStyles& byId, const Clusters& result);
ClusterStyles stylesById(const ClusterStyles& byNumber, const Clusters& result);

/// A name for each of `count` clusters, which may be empty. The list is empty if no cluster has a name.
std::vector<std::string> namesOfClusters(const ClusterStyles& byNumber, int count);

/// `text` as a name: on one line, without control characters, and no longer than `longestName`.
QString tidyName(const QString& text);
constexpr int longestName = 200;

} // namespace lloyd
