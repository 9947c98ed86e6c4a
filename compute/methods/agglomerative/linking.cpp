#include "compute/methods/agglomerative/linking.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/methods/agglomerative/cpu/searches.h"
#include "compute/methods/agglomerative/rounds.h"
#include "compute/methods/agglomerative/stand_ins.h"
#include "compute/neighbors/search/neighbor_search.h"
#include "compute/neighbors/search/rules/search_passes.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/cuda/point_store.h"
#include "compute/methods/agglomerative/cuda/searches.h"
#endif

namespace lloyd::agglomerative {
namespace {

static_assert(mostRowsForAllPairs * mostRowsForAllPairs < noSlot, "`ClusterMatrix` indexes its cells in 32 bits.");

PointsView hostViewOf(const Points& points) {
#ifdef LLOYD_WITH_CUDA
    if (cuda::PointStore* store = points.onDevice()) return store->onHost();
#endif
    return *points.onHost();
}

/// A merge sort, which unlike the library's sorts can be cancelled.
void sortLinks(Buffer<Link>& links, Pacer& pacer) {
    std::size_t run = 1 << 13;
    parallelFor(links.size(), run, pacer,
                [&](std::size_t begin, std::size_t end) { std::sort(links.data() + begin, links.data() + end); });
    for (Buffer<Link> merged(links.size()); run < links.size(); run *= 2) {
        parallelFor(divideUp(links.size(), 2 * run), 1, pacer, [&](std::size_t pair, std::size_t) {
            const auto at = [&](std::size_t index) { return links.data() + std::min(index * run, links.size()); };
            std::merge(at(2 * pair), at(2 * pair + 1), at(2 * pair + 1), at(2 * pair + 2), &merged[2 * pair * run]);
        });
        std::swap(links, merged);
    }
}

/// Collects the merges of all rows in ascending order, each as an edge between a row of either cluster.
class Linker {
public:
    Linker(const Points& points, StageClock& clock, std::vector<std::string>& notes, Pacer& pacer)
        : m_points(points),
          m_host(hostViewOf(points)),
          m_clock(clock),
          m_notes(notes),
          m_pacer(pacer),
          m_edges(roomFor<TreeEdge>(m_host.rows)),
          m_heights(roomFor<double>(m_host.rows)) {}

    std::shared_ptr<const Hierarchy> link(Linkage linkage) {
        m_clock.begin("Duplicates");
        joinStandIns();
        const std::size_t distinct = m_host.rows - m_edges.size();
        if ((linkage == Linkage::Complete || linkage == Linkage::Average) && distinct > mostRowsForAllPairs)
            throw Error("The data has " + counted(distinct, "distinct row") + ", and " + nameOf(linkage) +
                        " linkage takes at most " + grouped(mostRowsForAllPairs) +
                        ", as it keeps the distance between every two. Use Ward or single linkage, which have no such "
                        "limit.");
        m_clock.begin("Merging");
        if (distinct > 1) linkage == Linkage::Single ? span() : merge(linkage, distinct);

        m_clock.begin("Dendrogram");
        const Buffer<TreeMerge> merges =
            singleLinkage(m_edges, m_host.rows, {m_host.weights, m_host.weights ? m_host.rows : 0}, m_pacer);
        auto hierarchy = std::make_shared<Hierarchy>(merges, m_heights, m_host, m_pacer);
        hierarchy->linkage = linkage;
        hierarchy->distinct = distinct;
        hierarchy->weightUnit = m_points.info().weightUnit;
        return hierarchy;
    }

private:
    void forEach(std::size_t count, const auto& body) {
        inPieces(count, 8, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) body(i);
        });
    }

    /// `height` is in the engine's units.
    void add(std::uint32_t low, std::uint32_t high, double height) {
        m_edges.push_back({0, low, high});
        m_heights.push_back(height * m_userUnit);
    }

    void joinStandIns() {
        const Buffer<std::uint32_t> standIns = findStandIns(m_points, m_host, m_pacer);
        m_isLeaf.resize(m_host.rows);
        m_weights = Buffer<double>::zeros(m_host.rows);
        forEach(m_host.rows, [&](std::uint32_t row) {
            m_isLeaf[row] = standIns[row] == row;
            m_weights[standIns[row]] += m_host.weight(row);
            if (!m_isLeaf[row]) add(standIns[row], row, 0);
        });
    }

    /// The merges of single linkage are the edges of the minimum spanning tree.
    void span() {
        NeighborSearch search(m_points, m_pacer, m_isLeaf);
        const Buffer<TreeEdge> edges = search.spanningTree(m_pacer);
        forEach(edges.size(),
                [&](std::size_t i) { add(edges[i].low, edges[i].high, std::sqrt(double{edges[i].squaredLength})); });
        std::ranges::move(search.notes(), std::back_inserter(m_notes));
    }

    void merge(Linkage linkage, std::size_t distinct) {
        Leaves leaves{m_host, Buffer<std::uint32_t>(distinct), Buffer<double>(distinct)};
        NeighborSearch(m_points, m_pacer, m_isLeaf).withTree(0, m_pacer, [&](SearchPasses& passes, const KdTree& tree) {
            passes.download(tree.rows, leaves.rows.data(), distinct * sizeof(std::uint32_t), m_pacer);
        });
        forEach(distinct, [&](std::size_t slot) { leaves.weights[slot] = m_weights[leaves.rows[slot]]; });
        Buffer<Link> links = mergeOnBackend(leaves, linkage);

        m_clock.begin("Dendrogram");
        sortLinks(links, m_pacer);
        const double weightUnit = m_points.info().weightUnit;
        forEach(links.size(), [&](std::size_t i) {
            const Link& link = links[i];
            add(link.low, link.high, linkage == Linkage::Ward ? std::sqrt(2 * link.cost * weightUnit) : link.cost);
        });
    }

    Buffer<Link> mergeOnBackend(const Leaves& leaves, Linkage linkage) {
        const bool ward = linkage == Linkage::Ward, averages = linkage == Linkage::Average;
#ifdef LLOYD_WITH_CUDA
        if (const cuda::PointStore* store = m_points.onDevice()) {
            cuda::Context& context = *store->context;
            const auto trim = [](cuda::Context* used) { used->memory().trim(); };
            const std::unique_ptr<cuda::Context, decltype(trim)> trimmedAfterwards(&context);
            try {
                if (const auto search = ward ? makeCudaWardSearch(context, leaves, m_pacer)
                                             : makeCudaMatrixSearch(context, leaves, averages, m_pacer))
                    return mergeInRounds(leaves, *search, m_pacer);
            } catch (const cuda::OutOfDeviceMemory&) { // NOLINT(bugprone-empty-catch): the CPU takes over below.
            }
            m_notes.emplace_back("The merging did not fit in the GPU's memory, so it ran on the CPU.");
        }
#endif
        const auto search = ward ? makeCpuWardSearch(leaves, m_pacer) : makeCpuMatrixSearch(leaves, averages, m_pacer);
        return mergeInRounds(leaves, *search, m_pacer);
    }

    const Points& m_points;
    const PointsView m_host;
    const double m_userUnit = std::ldexp(1.0, -m_points.info().units.exponent);
    StageClock& m_clock;
    std::vector<std::string>& m_notes;
    Pacer& m_pacer;

    std::vector<std::uint8_t> m_isLeaf; ///< Whether each row is its own stand-in.
    Buffer<double> m_weights;           ///< For each such row, the weight of all that it stands in for.
    std::vector<TreeEdge> m_edges;      ///< Their lengths are not set.
    std::vector<double> m_heights;
};

} // namespace

std::string nameOf(Linkage linkage) {
    return std::array{"Ward", "single", "complete", "average"}[static_cast<int>(linkage)];
}

void requireHierarchyMemory(const PointsInfo& info) {
    constexpr std::size_t mostRows = 2'000'000'000, bytesPerRow = 150; // A node's index must fit 32 bits.
    if (info.rows > mostRows)
        throw Error("The data has " + counted(info.rows, "row") + "; the limit for a hierarchy is " +
                    grouped(mostRows) + ".");
    requireHostMemory(static_cast<double>(info.rows * bytesPerRow), "the hierarchy of " + counted(info.rows, "row"));
}

std::shared_ptr<const Hierarchy> buildHierarchy(const Points& points, Linkage linkage, StageClock& clock,
                                                std::vector<std::string>& notes, Pacer& pacer) {
    requireHierarchyMemory(points.info());
    return Linker(points, clock, notes, pacer).link(linkage);
}

} // namespace lloyd::agglomerative
