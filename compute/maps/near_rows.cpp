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

/// The `count` nearest cells of each row.
class NearCells {
public:
    NearCells(MapPasses& passes, const Rows& rows, const Rows& centers, int count)
        : m_passes(passes),
          m_centers(centers),
          m_lists(searchAll(passes, rows, centers, count)),
          m_cells(passes.allocate<std::uint16_t>(rows.count * count)),
          m_naming{m_lists.get(), count, rows.count, m_cells.get()} {
        passes.run(m_naming, rows.count, 100.0 * count);
    }

    /// Drops the cells that lie too far beyond the `count` neighbours that each row has.
    void dropFar(const NeighborKey* neighbors, int count, float reach) {
        const std::size_t pairs = m_centers.count * m_centers.count;
        const auto distances = m_passes.allocate<float>(pairs);
        m_passes.run(MeasureCenters{m_centers.values.get(), m_centers.count, m_centers.pitch, distances.get()}, pairs,
                     20.0 * m_centers.pitch);
        m_passes.run(DropFarCells{m_naming, distances.get(), m_centers.count, neighbors, count, reach}, m_naming.rows,
                     100.0 * m_naming.count);
    }

    /// Each row's nearest cell for a `rank` of 0, its second nearest for 1, and so on.
    Buffer<std::uint16_t> ofRank(int rank) const {
        return m_passes.download(Array<std::uint16_t>(m_cells, m_cells.get() + rank * m_naming.rows), m_naming.rows);
    }

private:
    MapPasses& m_passes;
    Rows m_centers;
    Array<NeighborKey> m_lists;
    Array<std::uint16_t> m_cells;
    NameCells m_naming;
};

/// A few of Lloyd's iterations on a sample. They start from random rows, and not by k-means++, so that cells are
/// small where rows are dense. Cells that become empty are dropped.
Rows cellCenters(MapPasses& passes, const Rows& rows, std::size_t cells, Random random, Pacer& pacer) {
    constexpr std::size_t samplesPerCell = 48;
    constexpr int iterations = 5;
    const Rows sample = sampleOf(passes, rows, std::min(rows.count, cells * samplesPerCell), random.fork(0));
    Rows centers = sampleOf(passes, sample, cells, random.fork(1));
    for (int i = 0; i < iterations; ++i) {
        const auto nearest = NearCells(passes, sample, centers, 1).ofRank(0);
        centers = meansOf(passes, sample, groupRows(nearest, centers.count, pacer));
    }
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

    /// Groups rows by their part of the given cell of each. The last group has the rows with `noCell`.
    RowGroups group(Buffer<std::uint16_t> cells, Pacer& pacer) const {
        parallelFor(cells.size(), 1 << 14, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row)
                cells[row] = static_cast<std::uint16_t>(partOf(cells[row], static_cast<std::uint32_t>(row)));
        });
        return groupRows(cells, m_firsts.back() + 1, pacer);
    }

private:
    std::uint64_t partOf(std::uint16_t cell, std::uint32_t row) const {
        if (cell == noCell) return m_firsts.back();
        const std::uint64_t first = m_firsts[cell], parts = m_firsts[cell + 1] - first;
        return first + (scrambled(row) * parts >> 32);
    }

    std::vector<std::uint32_t> m_firsts{0};
};

} // namespace

SearchPlan SearchPlan::choose(std::size_t rows, std::size_t columns) {
    constexpr double mostExactWork = 1e11; // This takes about a second on one core.
    constexpr std::size_t alwaysExact = 4096, mostCells = 1 << 15;
    const auto size = static_cast<double>(rows);
    if (rows <= alwaysExact || size * size * static_cast<double>(columns + 8) <= mostExactWork) return {};
    // In few dimensions, a row's neighbours lie in few cells. In many, the way to a neighbour is hardly ever straight
    // towards the next cell: of its length, about 1/√dimensions goes in any one direction.
    const auto reach = static_cast<float>(std::clamp(2.5 / std::sqrt(static_cast<double>(columns)), 1.0 / 3, 1.0));
    return {std::min(mostCells, static_cast<std::size_t>(std::sqrt(size))),
            static_cast<int>(std::min<std::size_t>(16, 2 * columns + 1)), reach};
}

Array<NeighborKey> nearRows(MapPasses& passes, const Rows& rows, int count, const SearchPlan& plan, Random random,
                            Pacer& pacer) {
    const auto report = [&](double done) { pacer.report(Phase::Iterations, done); };
    if (plan.exact()) return searchAll(passes, rows, rows, count, report);

    const Rows centers = cellCenters(passes, rows, plan.cells, random, pacer);
    const int probes = std::min(plan.probes, static_cast<int>(centers.count));
    NearCells cells(passes, rows, centers, probes);
    const CellParts parts(groupRows(cells.ofRank(0), centers.count, pacer), 4 * rows.count / plan.cells);
    const RowGroups homes = parts.group(cells.ofRank(0), pacer);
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
    cells.dropFar(lists.get(), count, plan.reach);
    for (int round = 1; round < probes; ++round) {
        report(static_cast<double>(round) / probes);
        const RowGroups visitors = parts.group(cells.ofRank(round), pacer);
        visit(visitors, passes.upload(visitors.members));
    }
    return lists;
}

} // namespace lloyd::maps
