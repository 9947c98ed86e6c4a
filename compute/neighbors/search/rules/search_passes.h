#pragma once

#include "compute/core/pacer.h"
#include "compute/neighbors/search/rules/forest.h"
#include "compute/neighbors/search/rules/tree_steps.h"

#include <memory>
#include <vector>

namespace lloyd {

/// Finds the core distance of every place of `tree`.
struct CoreJob {
    KdTree tree;
    std::uint64_t weight;
    float* rowCores; ///< The results, by row.

    LLOYD_PORTABLE const KdTree& queries() const { return tree; }
    LLOYD_PORTABLE bool seeks(std::uint32_t) const { return true; }
};

/// Finds the nearest place of `tree` for places of `from`. With a forest, the two trees are one, and it finds the
/// links of the places that seek one.
struct NearestJob {
    KdTree tree, from;
    Forest forest = {};
    float within = INFINITY;
    NearestRow* nearest = nullptr; ///< Without a forest, the results, by row.

    LLOYD_PORTABLE const KdTree& queries() const { return from; }
    LLOYD_PORTABLE bool seeks(std::uint32_t place) const { return nearest || forest.seeks(place); }
};

/// What a backend does for the searches. Pointers are to its own memory, unless their name says "host". Work is done
/// in the order of the calls, and has finished when `download` returns.
class SearchPasses {
public:
    virtual ~SearchPasses() = default;

    /// Uninitialised memory, which must be freed before the backend is.
    virtual std::shared_ptr<void> allocate(std::size_t bytes) = 0;
    virtual void upload(const void* host, void* to, std::size_t bytes, Pacer& pacer) = 0;
    virtual void download(const void* from, void* host, std::size_t bytes, Pacer& pacer) = 0;

    /// Sorts `tree.rows` so that each node's children lie on either side of a plane.
    virtual void split(const KdTree& tree, const PointsView& points, Pacer& pacer) = 0;

    /// These do a step for the items from `begin` to `end`, each of which reads about `reads` values.
    virtual void run(const TreeStep& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) = 0;
    virtual void run(const ForestStep& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) = 0;

    virtual void search(const CoreJob& job, Pacer& pacer) = 0;
    virtual void search(const NearestJob& job, Pacer& pacer) = 0;

    /// Sorts edges into their order. Those of finite length join rows below `rows`.
    virtual void sort(TreeEdge* edges, std::size_t count, std::size_t rows, Pacer& pacer) = 0;
};

/// Arrays in a backend's memory that are freed together.
class SearchArrays {
public:
    template <typename T>
    void allocate(SearchPasses& passes, T*& array, std::size_t count) {
        array = static_cast<T*>(m_arrays.emplace_back(passes.allocate(count * sizeof(T))).get());
    }

private:
    std::vector<std::shared_ptr<void>> m_arrays;
};

} // namespace lloyd
