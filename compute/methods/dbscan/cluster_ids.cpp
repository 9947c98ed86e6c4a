#include "compute/methods/dbscan/cluster_ids.h"

#include "compute/core/random.h"

#include <algorithm>
#include <numeric>

namespace lloyd::dbscan {
namespace {

struct Overlap {
    int cluster, earlier;
    int rows = 0;
};

/// The pairs of clusters that have rows in common, the greatest overlap first. A sample is enough for colours.
std::vector<Overlap> overlapsOf(const Scan& scan, const Scan& previous) {
    const std::size_t rows = scan.labels.size(), sampled = std::min<std::size_t>(rows, 8192);
    std::vector<std::pair<int, int>> pairs;
    for (std::size_t i = 0; i < sampled; ++i) {
        const std::size_t row = sampled == rows ? i : Random(0).bits(i) % rows;
        if (scan.labels[row] < scan.count() && previous.labels[row] < previous.count())
            pairs.emplace_back(scan.labels[row], previous.labels[row]);
    }
    std::ranges::sort(pairs);
    std::vector<Overlap> overlaps;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i == 0 || pairs[i] != pairs[i - 1]) overlaps.push_back({pairs[i].first, pairs[i].second});
        ++overlaps.back().rows;
    }
    std::ranges::stable_sort(overlaps, std::greater(), &Overlap::rows);
    return overlaps;
}

} // namespace

std::vector<int> chooseIds(const Scan& scan, const Scan* previous) {
    std::vector<int> ids(scan.count(), -1);
    std::vector<bool> taken(1 << 16);
    if (previous) {
        for (const Overlap& overlap : overlapsOf(scan, *previous)) {
            const int id = previous->ids[overlap.earlier];
            if (ids[overlap.cluster] >= 0 || taken[id]) continue;
            ids[overlap.cluster] = id;
            taken[id] = true;
        }
    }
    std::vector<int> bySize(ids.size());
    std::iota(bySize.begin(), bySize.end(), 0);
    std::ranges::stable_sort(bySize, std::greater(), [&](int cluster) { return scan.sizes[cluster]; });
    for (int free = 0; const int cluster : bySize) {
        if (ids[cluster] >= 0) continue;
        while (taken[free]) ++free;
        ids[cluster] = free++;
    }
    return ids;
}

} // namespace lloyd::dbscan
