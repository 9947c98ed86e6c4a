#pragma once

#include "compute/core/pixels.h"

#include <vector>

namespace lloyd {

class Subject;
struct Frame;

/// The colour of the cluster with this id, for a light or a dark background. The first six are Okabe and Ito's. Each
/// further one is as far as can be from all before it, to normal sight and to protanopes and deuteranopes alike. They
/// repeat after 256. Noise, with the id -1, is grey.
Argb clusterColor(int id);

/// The colour of each cluster of `frame`: the one it stands for in an image, unless `falseColors`, and otherwise its
/// `clusterColor`. Where the frame has noise, its grey follows, so that the list can be indexed by label.
std::vector<Argb> frameColors(const Subject& subject, const Frame& frame, bool falseColors);

} // namespace lloyd
