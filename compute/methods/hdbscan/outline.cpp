#include "compute/methods/hdbscan/outline.h"

#include <algorithm>

namespace lloyd::hdbscan {
namespace {

/// The part of the chart's width that a branch and all below it have.
struct Slot {
    int branch, parentLimb;
    double left, width;
};

/// Sections of the branches from `first` down to `last` along the heavier children, evenly spaced in the logarithm.
std::vector<TreeOutline::Limb::Section> sectionsOf(const CondensedTree& tree, int first, int last, double lowest,
                                                   double highest, const PointsInfo& info) {
    const double top = std::min<double>(tree.branches[first].top, highest);
    const double bottom = std::max<double>(tree.branches[last].bottom, lowest);
    const int steps = std::clamp(static_cast<int>(12 * std::log(top / bottom)), 1, 48);
    std::vector<TreeOutline::Limb::Section> sections;
    for (int step = 0, branch = first; step <= steps; ++step) {
        const double level =
            std::nextafter(std::max(bottom, top * std::pow(bottom / top, 1.0 * step / steps)), INFINITY);
        while (tree.branches[branch].bottom >= level) branch = tree.branches[branch].firstChild;
        sections.push_back({distanceOf(level, info), static_cast<double>(tree.weightBelow(branch, level)) /
                                                         static_cast<double>(info.totalWeight)});
    }
    return sections;
}

} // namespace

TreeOutline outlineOf(const CondensedTree& tree, std::span<const int> ids, const PointsInfo& info) {
    const std::vector<Branch>& branches = tree.branches;
    const Reachability& hierarchy = *tree.hierarchy;
    if (hierarchy.shortestLevel() == 0) return {};

    // Far outliers are left above the chart. Heaps of equal rows reach down to 0, and are cut off below it.
    double highest = 1.5 * hierarchy.levelOf(hierarchy.root), lowest = highest;
    if (branches[0].firstChild != 0) highest = std::min(highest, 4.0 * branches[0].bottom);
    const double floor = hierarchy.shortestLevel() / 2.0;

    constexpr double narrowest = 1.0 / 400;
    TreeOutline outline;
    for (std::vector<Slot> slots{{0, -1, 0, 1}}; !slots.empty();) {
        const Slot slot = slots.back();
        slots.pop_back();
        const int index = static_cast<int>(outline.limbs.size());
        int last = slot.branch;
        for (int child = 0; (child = branches[last].firstChild) != 0; last = child) {
            const auto lighter = static_cast<double>(branches[child + 1].weight);
            const double width = slot.width * lighter / (lighter + static_cast<double>(branches[child].weight));
            if (width < narrowest) continue;
            slots.push_back({child + 1, index, slot.left + slot.width - width, width});
            slots.push_back({child, index, slot.left, slot.width - width});
            break;
        }
        lowest = std::min(lowest, std::max<double>(floor, branches[last].bottom));
        outline.limbs.push_back({slot.parentLimb, ids[slot.branch], slot.left + slot.width / 2, branches[last].bottom,
                                 sectionsOf(tree, slot.branch, last, floor, highest, info)});
    }
    outline.low = distanceOf(lowest / 1.2, info);
    outline.high = distanceOf(highest, info);
    return outline;
}

} // namespace lloyd::hdbscan
