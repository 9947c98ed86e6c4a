#include "gui/paint/cluster_colors.h"

#include "app/runs/run.h"

namespace lloyd {

std::vector<Argb> frameColors(const Run& run, const Frame& frame, bool falseColors, const ClusterStyles& styles) {
    std::vector<Argb> colors = falseColors ? std::vector<Argb>() : run.subject->ownColors(frame.shown->centers);
    if (colors.empty())
        for (const int id : frame.shown->ids) colors.push_back(colorOfCluster(run.colors, styles, id));
    if (frame.shown->hasNoise) colors.push_back(clusterColor(-1));
    return colors;
}

} // namespace lloyd
