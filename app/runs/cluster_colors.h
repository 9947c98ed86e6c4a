#pragma once

#include "app/runs/annotations.h"

namespace lloyd {

/// The colour of the cluster with this id, for a light or a dark background. The first six are Okabe and Ito's. Each
/// further one is as far as can be from all before it, to normal sight and to protanopes and deuteranopes alike. They
/// repeat after 256. Noise, with the id -1, is grey.
Argb clusterColor(int id);

/// The colour that the user gave the cluster with this id, or else its `clusterColor`.
Argb colorOfCluster(const ClusterStyles& styles, int id);

} // namespace lloyd
