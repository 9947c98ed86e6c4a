#include "compute/pairs/neighbors.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <bit>

namespace lloyd {
namespace {

/// Undoes `rankOf`.
Neighbor neighborAt(Rank rank, const PairTables& tables) {
    const auto ordered = static_cast<std::uint32_t>(rank >> 32);
    const auto cell = std::bit_cast<float>((ordered & signBit) != 0 ? ordered & ~signBit : ~ordered);
    return {static_cast<std::uint32_t>(rank), (tables.view().metric == Metric::Dot ? -cell : cell) * tables.unit()};
}

} // namespace

void checkNeighborCount(const PairTables& tables, std::size_t count) {
    if (count == 0) throw Error("The number of neighbours must be at least 1.");
    if (count > mostNeighbors(tables))
        throw Error("A row cannot have " + counted(count, "neighbour") + ": there are only " +
                    grouped(mostNeighbors(tables)) + " to choose from.");
}

void findNeighbors(Pairs& pairs, std::size_t count, const NeighborSink& sink, Pacer& pacer) {
    const PairTables& tables = pairs.tables();
    checkNeighborCount(tables, count);
    const std::size_t wanted = count + (tables.withItself() ? 1 : 0); // One of them may be the row itself.
    std::vector<std::vector<Rank>> best;
    std::vector<Neighbor> neighbors;

    const auto merge = [&](const Tile& tile, std::span<const Rank> ranks) {
        const std::size_t perRow = ranks.size() / tile.rows;
        const bool endsBand = tile.firstColumn + tile.columns == tables.columns();
        best.resize(tile.rows);
        neighbors.resize(endsBand ? tile.rows * count : 0);
        parallelFor(tile.rows, divideUp(4096, wanted), [&](std::size_t begin, std::size_t end) {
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
                for (std::size_t i = 0; i < count; ++i) neighbors[row * count + i] = neighborAt(kept[i], tables);
                kept.clear();
            }
        });
        if (endsBand) sink(tile.firstRow, neighbors);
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
