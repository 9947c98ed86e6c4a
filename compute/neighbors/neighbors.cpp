#include "compute/neighbors/neighbors.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/neighbors/neighbor_check.h"

namespace lloyd {

void checkNeighborCount(const PairTables& tables, std::size_t count) {
    if (count == 0) throw Error("The number of neighbours must be at least 1.");
    if (count > mostNeighbors(tables))
        throw Error("A row cannot have " + counted(count, "neighbour") + ": there are only " +
                    grouped(mostNeighbors(tables)) + " to choose from.");
}

void findNeighbors(Pairs& pairs, std::size_t count, const NeighborSink& sink, Pacer& pacer) {
    const PairTables& tables = pairs.tables();
    checkNeighborCount(tables, count);
    const std::size_t candidates = std::min(count + NeighborCheck::spare, mostNeighbors(tables));
    const std::size_t wanted = candidates + (tables.withItself() ? 1 : 0); // The row itself may be among the ranks.
    NeighborCheck check(tables);
    std::vector<std::vector<Rank>> best;
    std::vector<Neighbor> neighbors;
    std::vector<std::uint8_t> settled;
    const auto neighborsOf = [&](std::size_t row) { return std::span(neighbors).subspan(row * count, count); };

    const auto searchUnsettled = [&](const Tile& tile) {
        std::vector<NeighborCheck::Unsettled> rows;
        for (std::size_t row = 0; row < tile.rows; ++row)
            if (!settled[row]) rows.push_back({tile.firstRow + row, neighborsOf(row)});
        check.search(rows, pacer);
    };

    const auto merge = [&](const Tile& tile, std::span<const Rank> ranks) {
        const std::size_t perRow = ranks.size() / tile.rows;
        const bool endsBand = tile.firstColumn + tile.columns == tables.columns();
        best.resize(tile.rows);
        neighbors.resize(endsBand ? tile.rows * count : 0);
        settled.resize(tile.rows);
        parallelFor(tile.rows, divideUp(4096, wanted), [&](std::size_t begin, std::size_t end) {
            ExactRow exact(tables);
            for (std::size_t row = begin; row < end; ++row) {
                std::vector<Rank>& kept = best[row];
                const std::span added = ranks.subspan(row * perRow, perRow);
                kept.insert(kept.end(), added.begin(), added.end());
                if (kept.size() > wanted) {
                    std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(wanted));
                    kept.resize(wanted);
                }
                if (!endsBand) continue;
                if (tables.withItself())
                    std::erase_if(kept,
                                  [&](Rank rank) { return static_cast<std::uint32_t>(rank) == tile.firstRow + row; });
                std::ranges::sort(kept);
                exact.moveTo(tile.firstRow + row);
                settled[row] = check.settle(exact, std::span(kept).first(candidates), neighborsOf(row));
                kept.clear();
            }
        });
        if (!endsBand) return;
        searchUnsettled(tile);
        sink(tile.firstRow, neighbors);
    };
    pairs.forLeastRanks(wanted, merge, pacer);
}

std::vector<Neighbor> allNeighbors(Pairs& pairs, std::size_t count, Pacer& pacer) {
    checkNeighborCount(pairs.tables(), count);
    const std::size_t rows = pairs.tables().rows();
    requireHostMemory(static_cast<double>(rows) * static_cast<double>(count * sizeof(Neighbor)),
                      counted(count, "neighbour") + " for each of " + counted(rows, "row"));
    std::vector<Neighbor> all;
    all.reserve(rows * count);
    const auto keep = [&](std::size_t, std::span<const Neighbor> some) {
        all.insert(all.end(), some.begin(), some.end());
    };
    findNeighbors(pairs, count, keep, pacer);
    return all;
}

} // namespace lloyd
