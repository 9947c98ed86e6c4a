#pragma once

#include "app/runs/cluster_colors.h"

#include <vector>

namespace lloyd {

struct Frame;
struct Run;

/// The colour of each cluster of `frame`: the one it stands for in an image, unless `falseColors`, and otherwise its
/// `colorOfCluster`. Where the frame has noise, its grey follows, so that the list can be indexed by label.
std::vector<Argb> frameColors(const Run& run, const Frame& frame, bool falseColors, const ClusterStyles& styles = {});

} // namespace lloyd
