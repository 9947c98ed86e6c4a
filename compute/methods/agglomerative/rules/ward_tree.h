#pragma once

#include "compute/methods/agglomerative/rules/candidate.h"

namespace lloyd::agglomerative {

/// The clusters of Ward's linkage, under a tree of bounding boxes. The pointers are all to host memory or all to device
/// memory.
///
/// A cluster has `columns` + 1 values: its centroid, and its *lightness*, the inverse of its weight. Merging two
/// clusters raises the sum of squares by their squared distance over the sum of their lightnesses. That is their cost.
///
/// The nodes of level 0 are the slots, and node i of a higher level bounds the values of *group* i of the level below:
/// 32 consecutive nodes. Slots start in the order of a k-d tree, which keeps the boxes small. A group is stored value
/// by value in float32, so that vectors and warps read its nodes side by side. Empty slots and padding are NaN.
struct WardTree {
    static constexpr int groupBits = 5, groupSize = 1 << groupBits, mostLevels = 7;

    double* centroids = nullptr; ///< Row-major, with each cluster's lightness.
    std::uint64_t* tags = nullptr;
    float* bounds = nullptr;

    std::uint32_t slots;
    int columns;
    int top = 0;                                  ///< The highest level, which has a single group.
    std::size_t levelStarts[mostLevels + 1] = {}; ///< Offsets into `bounds`.

    WardTree(std::size_t slotCount, int columnCount)
        : slots(static_cast<std::uint32_t>(slotCount)), columns(columnCount) {
        while (nodes(top) > groupSize) ++top;
        for (int level = 0; level <= top; ++level)
            levelStarts[level + 1] = levelStarts[level] + nodes(level + 1) * groupFloats(level);
    }

    LLOYD_PORTABLE int width() const { return columns + 1; }
    LLOYD_PORTABLE std::size_t nodes(int level) const { return divideUp(slots, std::size_t{1} << groupBits * level); }
    std::size_t boundCount() const { return levelStarts[top + 1]; }
    std::size_t bytes() const {
        return slots * (width() + std::size_t{1}) * sizeof(double) + boundCount() * sizeof(float);
    }

    LLOYD_PORTABLE double* centroid(std::size_t slot) const { return centroids + slot * width(); }

    /// The least and the greatest values of a group's nodes. On level 0 they are the same array.
    LLOYD_PORTABLE float* lows(int level, std::size_t group) const {
        return bounds + levelStarts[level] + group * groupFloats(level);
    }
    LLOYD_PORTABLE float* highs(int level, std::size_t group) const {
        return lows(level, group) + (level == 0 ? 0 : width() * groupSize);
    }

    /// Value `j` of a slot, rounded to float32.
    LLOYD_PORTABLE float& rounded(std::size_t slot, int j) const {
        return lows(0, slot / groupSize)[j * groupSize + slot % groupSize];
    }

    LLOYD_PORTABLE double cost(std::size_t one, std::size_t other) const {
        const double *a = centroid(one), *b = centroid(other);
        double sum = 0;
        for (int j = 0; j < columns; ++j) sum += (a[j] - b[j]) * (a[j] - b[j]);
        return sum / (a[columns] + b[columns]);
    }

    // Each of the following changes value `j` alone.

    LLOYD_PORTABLE void set(std::size_t slot, int j, double value) const {
        centroid(slot)[j] = value;
        rounded(slot, j) = static_cast<float>(value);
    }

    /// Copies a cluster from another tree. Value 0 brings the tag along.
    LLOYD_PORTABLE void take(std::size_t slot, int j, const WardTree& from, std::size_t source) const {
        set(slot, j, from.centroid(source)[j]);
        if (j == 0) tags[slot] = from.tags[source];
    }

    LLOYD_PORTABLE void merge(const MergingPair& pair, int j) const {
        const double own = centroid(pair.kept)[j];
        set(pair.kept, j, j < columns ? own + (centroid(pair.gone)[j] - own) * pair.share : 1 / pair.weight);
        rounded(pair.gone, j) = NAN;
    }

    /// Makes a node's box fit its group. `level` is at least 1.
    LLOYD_PORTABLE void refit(int level, std::size_t node, int j) const {
        const float *least = lows(level - 1, node) + j * groupSize, *greatest = highs(level - 1, node) + j * groupSize;
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i < groupSize; ++i) { // These comparisons pass over NaN.
            low = least[i] < low ? least[i] : low;
            high = greatest[i] > high ? greatest[i] : high;
        }
        lows(level, node / groupSize)[j * groupSize + node % groupSize] = low;
        highs(level, node / groupSize)[j * groupSize + node % groupSize] = high;
    }

private:
    LLOYD_PORTABLE std::size_t groupFloats(int level) const {
        return static_cast<std::size_t>(level == 0 ? 1 : 2) * width() * groupSize;
    }
};

} // namespace lloyd::agglomerative
