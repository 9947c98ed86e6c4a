#include "compute/neighbors/search/neighbor_search.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/neighbors/search/boruvka.h"
#include "compute/neighbors/search/cpu/search_passes.h"
#include "compute/neighbors/search/tree_building.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/point_store.h"
#include "compute/neighbors/search/cuda/search_passes.h"
#endif

namespace lloyd {
namespace {

/// Builds a tree of points of either backend: on the device, or else from their copy in host memory.
BuiltTree treeOf(SearchPasses& passes, const Points& points, [[maybe_unused]] bool onDevice,
                 std::span<const std::uint8_t> marked, Pacer& pacer) {
#ifdef LLOYD_WITH_CUDA
    if (cuda::PointStore* store = points.onDevice()) {
        if (!onDevice) {
            if (!store->host.owner) store->evict();
            return buildTree(passes, store->host.view, marked, pacer);
        }
        if (store->streamed()) throw cuda::OutOfDeviceMemory("The points are not on the GPU.");
        const cuda::PointStore::Hold hold(*store);
        return buildTree(passes, store->view(), marked, pacer);
    }
#endif
    return buildTree(passes, *points.onHost(), marked, pacer);
}

template <typename T>
void fill(Buffer<T>& values, T value, Pacer& pacer) {
    parallelFor(values.size(), 1 << 16, pacer,
                [&](std::size_t begin, std::size_t end) { std::fill(&values[begin], values.data() + end, value); });
}

} // namespace

struct NeighborSearch::Index {
    std::unique_ptr<SearchPasses> passes;
    BuiltTree built;
};

NeighborSearch::NeighborSearch(const Points& points, Pacer& pacer, std::span<const std::uint8_t> marked)
    : m_points(&points), m_marked(marked), m_onDevice(points.onDevice() != nullptr) {
    withTree(0, pacer, [](SearchPasses&, const KdTree&) {});
}

NeighborSearch::~NeighborSearch() = default;

void NeighborSearch::withTree(std::size_t bytes, Pacer& pacer,
                              const std::function<void(SearchPasses&, const KdTree&)>& work) {
    const PointsInfo& info = m_points->info();
    const auto needed = [&] { return bytes + (m_index ? 0 : treeBytes(info.rows, info.columns)); };
    const auto run = [&](const auto& makePasses) {
        if (!m_index) {
            std::unique_ptr<SearchPasses> passes = makePasses();
            BuiltTree built = treeOf(*passes, *m_points, m_onDevice, m_marked, pacer);
            m_index = std::make_unique<Index>(Index{std::move(passes), std::move(built)});
        }
        work(*m_index->passes, m_index->built.tree);
    };
#ifdef LLOYD_WITH_CUDA
    if (m_onDevice) {
        cuda::Context& context = *m_points->onDevice()->context;
        try {
            if (context.memory().canSpare(needed())) return run([&] { return cuda::makeSearchPasses(context); });
        } catch (const cuda::OutOfDeviceMemory&) { // NOLINT(bugprone-empty-catch): the CPU takes over below.
        }
        m_index.reset();
        m_onDevice = false;
    }
#endif
    requireHostMemory(static_cast<double>(needed()), "The neighbours of " + counted(info.rows, "row"));
    run(cpu::makeSearchPasses);
}

Buffer<float> NeighborSearch::coreDistances(std::uint64_t weight, Pacer& pacer) {
    Buffer<float> cores(m_points->info().rows);
    const std::size_t bytes = cores.size() * sizeof(float);
    withTree(bytes, pacer, [&](SearchPasses& passes, const KdTree& tree) {
        std::uint64_t total = 0;
        if (tree.size > 0) passes.download(tree.totalWeights + 1, &total, sizeof total, pacer);
        if (total < weight || tree.size < cores.size()) fill(cores, INFINITY, pacer);
        if (total < weight) return;

        SearchArrays arrays;
        CoreJob job{tree, weight, nullptr};
        arrays.allocate(passes, job.rowCores, cores.size());
        if (tree.size < cores.size()) passes.upload(cores.data(), job.rowCores, bytes, pacer);
        passes.search(job, pacer);
        passes.download(job.rowCores, cores.data(), bytes, pacer);
    });
    return cores;
}

Buffer<TreeEdge> NeighborSearch::spanningTree(Pacer& pacer, std::span<const float> cores) {
    Buffer<TreeEdge> edges;
    const std::size_t rows = m_points->info().rows;
    withTree(rows * boruvkaBytesPerRow, pacer, [&](SearchPasses& passes, const KdTree& tree) {
        edges = growSpanningTree(passes, tree, rows, cores, pacer);
    });
    return edges;
}

Buffer<NearestRow> NeighborSearch::nearestRows(const Points& queries, Pacer& pacer, float within) {
    const PointsInfo& info = queries.info();
    const std::size_t bytes = info.rows * sizeof(NearestRow);
    Buffer<NearestRow> nearest;
    withTree(bytes + treeBytes(info.rows, info.columns), pacer, [&](SearchPasses& passes, const KdTree& tree) {
        nearest = Buffer<NearestRow>(info.rows);
        if (tree.size == 0) return fill(nearest, NearestRow{}, pacer);

        // The queries get a tree too, whose leaves make packets of queries that lie close together.
        BuiltTree from = treeOf(passes, queries, m_onDevice, {}, pacer);
        NearestJob job{.tree = tree, .from = from.tree, .within = within};
        from.arrays.allocate(passes, job.nearest, info.rows);
        passes.search(job, pacer);
        passes.download(job.nearest, nearest.data(), bytes, pacer);
    });
    return nearest;
}

std::vector<std::string> NeighborSearch::notes() const {
    if (m_onDevice || !m_points->onDevice()) return {};
    return {"The search for neighbours did not fit in the GPU's memory, so it ran on the CPU."};
}

std::uint64_t engineWeight(double count, const PointsInfo& info) {
    // Fractional weights were rounded, so those that add up to `count` may fall just short of it.
    const double slack = info.weightUnit < 1 ? 1 - 1e-6 : 1;
    return static_cast<std::uint64_t>(std::clamp(std::ceil(slack * count / info.weightUnit), 1.0, 0x1p62));
}

} // namespace lloyd
