#include "compute/methods/dbscan/frames.h"

#include "compute/methods/dbscan/density_clusters.h"
#include "compute/methods/dbscan/scan.h"
#include "compute/methods/dbscan/steps.h"

#include <numeric>

namespace lloyd::dbscan {
namespace {

/// Cuts the growth of all the clusters, one after another, into steps of about the same number of core rows. A large
/// cluster starts with a step for its seed, if there are few of them, and ends at the end of a step. Small ones share
/// steps. Weighted clusters appear whole, since the weight of a part is not known before `growthRanks` is.
std::vector<Growth> growthSteps(const Scan& scan, bool weighted) {
    constexpr double evenSteps = 28;
    constexpr int mostSeeds = 8;
    const double perStep = std::max(1.0, std::reduce(scan.coreSizes.begin(), scan.coreSizes.end()) / evenSteps);
    std::vector<Growth> cuts;
    double unshown = 0;
    for (int cluster = 0, seeds = 0; cluster < scan.count(); ++cluster) {
        const double size = scan.coreSizes[cluster];
        const int parts = weighted ? 1 : static_cast<int>(std::lround(size / perStep));
        if (parts > 1 && size >= 2 * parts && seeds++ < mostSeeds) cuts.push_back({cluster, 1});
        for (int part = 1; part < parts; ++part)
            cuts.push_back({cluster, static_cast<std::uint32_t>(size * part / parts)});
        unshown += size;
        if (unshown < 0.75 * perStep && cluster + 1 < scan.count()) continue;
        cuts.push_back({cluster + 1});
        unshown = 0;
    }
    return cuts;
}

} // namespace

Frame makeFrames(const std::shared_ptr<const Scan>& scan, const PointsInfo& info, const FrameSink& frames) {
    const double total = static_cast<double>(info.totalWeight) * info.weightUnit;
    int number = 0;
    const auto frameAt = [&](const Step& step, Growth growth) {
        const auto clusters = std::make_shared<const DensityClusters>(scan, growth);
        Frame frame{.step = &step, .iteration = number++, .shown = clusters};
        if (&step == &steps::start) return frame;
        const std::vector<double>& sizes = growth.finished ? scan->sizes : scan->coreSizes;
        frame.labelledBy = clusters;
        frame.sizes.assign(sizes.begin(), sizes.begin() + clusters->count());
        if (growth.partial > 0) frame.sizes.back() = growth.partial;
        frame.noise = total - std::reduce(frame.sizes.begin(), frame.sizes.end());
        return frame;
    };
    if (frames) {
        frames(frameAt(steps::start, {}));
        frames(frameAt(steps::count, {}));
        for (const Growth growth : growthSteps(*scan, info.weighted)) frames(frameAt(steps::grow, growth));
    }
    Frame last = frameAt(steps::finish, {.whole = scan->count(), .finished = true});
    if (frames) frames(last);
    return last;
}

} // namespace lloyd::dbscan
