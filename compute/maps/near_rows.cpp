#include "compute/maps/near_rows.h"

#include "compute/core/parallel.h"
#include "compute/maps/row_groups.h"

#include <algorithm>
#include <numeric>

namespace lloyd::maps {
namespace {

void addTiles(std::vector<SearchTile>& tiles, SearchTile whole) {
    for (std::uint32_t done = 0; done < whole.queries && whole.candidates > 0; done += SearchTile::mostQueries)
        tiles.push_back({whole.firstQuery + done, std::min(SearchTile::mostQueries, whole.queries - done),
                         whole.firstCandidate, whole.candidates});
}

/// Compares every query with every candidate, a slice of the candidates at a time, so that no tile takes long.
Array<NeighborKey> searchAll(MapPasses& passes, const Rows& queries, const Rows& candidates, int count,
                             const std::function<void(double)>& report = {}) {
    auto lists = passes.filled(queries.count * count, noNeighbor);
    const SearchJob job{{queries.values.get()}, {candidates.values.get()}, queries.pitch, lists.get(), count};
    const std::size_t slice = roundUp((1 << 20) / (queries.pitch + 64), SearchTile::mostQueries);
    for (std::size_t first = 0; first < candidates.count; first += slice) {
        if (report) report(static_cast<double>(first) / static_cast<double>(candidates.count));
        std::vector<SearchTile> tiles;
        addTiles(tiles, {0, static_cast<std::uint32_t>(queries.count), static_cast<std::uint32_t>(first),
                         static_cast<std::uint32_t>(std::min(slice, candidates.count - first))});
        passes.search(job, tiles);
    }
    return lists;
}

/// The `count` nearest cells of each row, as `NameCells` lays them out.
Buffer<std::uint16_t> nearestCells(MapPasses& passes, const Rows& rows, const Rows& centers, int count) {
    const auto lists = searchAll(passes, rows, centers, count);
    const auto cells = passes.allocate<std::uint16_t>(rows.count * count);
    passes.run(NameCells{lists.get(), count, rows.count, cells.get()}, rows.count, 100.0 * count);
    return passes.download(cells, rows.count * count);
}

/// A few of Lloyd's iterations on a sample. They start from random rows, and not by k-means++, so that cells are
/// small where rows are dense. Cells that become empty are dropped.
Rows cellCenters(MapPasses& passes, const Rows& rows, std::size_t cells, Random random, Pacer& pacer) {
    constexpr std::size_t samplesPerCell = 48;
    constexpr int iterations = 5;
    const Rows sample = sampleOf(passes, rows, std::min(rows.count, cells * samplesPerCell), random.fork(0));
    Rows centers = sampleOf(passes, sample, cells, random.fork(1));
    for (int i = 0; i < iterations; ++i)
        centers = meansOf(passes, sample, groupRows(nearestCells(passes, sample, centers, 1), centers.count, pacer));
    return centers;
}

/// Deals the rows of a cell that is far above the mean size, as one full of equal rows is, into several parts. A row
/// searches only one part of such a cell, which bounds the work whatever the data.
class CellParts {
public:
    CellParts(const RowGroups& cells, std::size_t mostRows) {
        for (std::size_t cell = 0; cell < cells.count(); ++cell)
            m_firsts.push_back(m_firsts.back() + static_cast<std::uint32_t>(cells.size(cell) / mostRows) + 1);
    }

    /// Groups rows by their part of the given cell of each. It overwrites `cells`.
    RowGroups group(std::span<std::uint16_t> cells, Pacer& pacer) const {
        parallelFor(cells.size(), 1 << 14, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) {
                const std::uint64_t first = m_firsts[cells[row]], parts = m_firsts[cells[row] + 1] - first;
                cells[row] =
                    static_cast<std::uint16_t>(first + (scrambled(static_cast<std::uint32_t>(row)) * parts >> 32));
            }
        });
        return groupRows(cells, m_firsts.back(), pacer);
    }

private:
    std::vector<std::uint32_t> m_firsts{0};
};

} // namespace

SearchPlan SearchPlan::choose(std::size_t rows, std::size_t columns) {
    constexpr double mostExactWork = 1e11; // This takes about a second on one core.
    constexpr std::size_t alwaysExact = 4096, mostCells = 1 << 15;
    const auto size = static_cast<double>(rows);
    if (rows <= alwaysExact || size * size * static_cast<double>(columns + 8) <= mostExactWork) return {};
    // In few dimensions, a row's neighbours lie in few cells.
    return {std::min(mostCells, static_cast<std::size_t>(std::sqrt(size))),
            static_cast<int>(std::min<std::size_t>(16, 2 * columns + 1))};
}

Array<NeighborKey> nearRows(MapPasses& passes, const Rows& rows, int count, const SearchPlan& plan, Random random,
                            Pacer& pacer) {
    const auto report = [&](double done) { pacer.report(Phase::Iterations, done); };
    if (plan.exact()) return searchAll(passes, rows, rows, count, report);

    const Rows centers = cellCenters(passes, rows, plan.cells, random, pacer);
    const int probes = std::min(plan.probes, static_cast<int>(centers.count));
    Buffer<std::uint16_t> cells = nearestCells(passes, rows, centers, probes);
    const auto cellsIn = [&](int round) { return std::span(cells).subspan(round * rows.count, rows.count); };
    const CellParts parts(groupRows(cellsIn(0), centers.count, pacer), 4 * rows.count / plan.cells);
    const RowGroups homes = parts.group(cellsIn(0), pacer);
    const auto residents = passes.upload(homes.members);

    // In round r, every row visits its r-th nearest cell, along with the other rows that visit the same one.
    auto lists = passes.filled(rows.count * count, noNeighbor);
    const auto visit = [&](const RowGroups& visitors, const Array<std::uint32_t>& order) {
        std::vector<std::size_t> largestFirst(homes.count());
        std::iota(largestFirst.begin(), largestFirst.end(), 0);
        std::ranges::sort(largestFirst, std::greater(), [&](std::size_t part) { return homes.size(part); });
        std::vector<SearchTile> tiles;
        for (const std::size_t part : largestFirst)
            addTiles(tiles, {visitors.starts[part], visitors.size(part), homes.starts[part], homes.size(part)});
        const float* values = rows.values.get();
        passes.search({{values, order.get()}, {values, residents.get()}, rows.pitch, lists.get(), count}, tiles);
    };
    visit(homes, residents);
    for (int round = 1; round < probes; ++round) {
        report(static_cast<double>(round) / probes);
        const RowGroups visitors = parts.group(cellsIn(round), pacer);
        visit(visitors, passes.upload(visitors.members));
    }
    return lists;
}

} // namespace lloyd::maps
