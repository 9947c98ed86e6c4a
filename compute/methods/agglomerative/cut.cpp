#include "compute/methods/agglomerative/cut.h"

#include "compute/core/parallel.h"
#include "compute/methods/agglomerative/stand_ins.h"
#include "compute/neighbors/search/neighbor_search.h"

#include <numeric>

namespace lloyd::agglomerative {
namespace {

std::vector<int> idsUpTo(std::size_t count) {
    std::vector<int> ids(count);
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

/// Colours the rows of a cut into any number of clusters.
class Mosaic : public Clusters {
public:
    Mosaic(std::shared_ptr<const Hierarchy> hierarchy, std::size_t left)
        : m_hierarchy(std::move(hierarchy)), m_left(left) {
        ids = idsUpTo(Cut::mosaicLabels);
    }

    Labels rowLabels(const Points&, Pacer& pacer) const override { return m_hierarchy->labels(m_left, count(), pacer); }

private:
    std::shared_ptr<const Hierarchy> m_hierarchy;
    std::size_t m_left;
};

} // namespace

Cut::Cut(std::shared_ptr<const Hierarchy> tree, std::size_t count, bool listed)
    : hierarchy(std::move(tree)), left(count) {
    if (listed)
        ids = idsUpTo(count);
    else
        mosaic = std::make_shared<const Mosaic>(hierarchy, count);
}

Labels Cut::rowLabels(const Points&, Pacer& pacer) const {
    if (mosaic) throw std::logic_error("The cut is not listed.");
    return hierarchy->labels(left, count(), pacer);
}

Labels Cut::labelsAt(const Points&, std::span<const std::size_t> rows, Pacer& pacer) const {
    Labels some(rows.size(), count());
    parallelFor(rows.size(), 1024, pacer, [&, &tree = *hierarchy](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            some.view().set(i, static_cast<int>(tree.ownerOf(tree.startedAt[tree.order.placeOf[rows[i]]], left)));
    });
    return some;
}

Partition Cut::labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const {
    const std::vector<std::uint8_t> marked = rowsWithWeight(own, pacer);
    const Buffer<NearestRow> nearest = NeighborSearch(own, pacer, marked).nearestRows(fresh, pacer);
    const Labels known = rowLabels(own, pacer);
    Labels labels(fresh.info().rows, count());
    parallelFor(labels.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) labels.view().set(row, known[nearest[row].row]);
    });
    return {std::move(labels), count()};
}

std::vector<std::size_t> Cut::firstPlaces() const {
    std::vector<std::size_t> places(ids.size());
    for (std::size_t cluster = 0; cluster < places.size(); ++cluster)
        places[cluster] = hierarchy->branches[cluster].start;
    return places;
}

} // namespace lloyd::agglomerative
