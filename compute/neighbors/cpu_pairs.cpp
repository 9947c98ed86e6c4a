#include "compute/neighbors/cpu_pairs.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/neighbors/pair_loops.h"

namespace lloyd::cpu {
namespace {

constexpr std::size_t tileCells = 1 << 20;

/// Computes one tile, and reports progress through the whole matrix, of which `cellsBefore` cells are done.
void computeTile(const PairView& view, const Tile& tile, std::size_t cellsBefore, float* out, Pacer& pacer) {
    const double all = static_cast<double>(view.first.rows) * static_cast<double>(view.second.rows);
    pacer.report(Phase::Distances, static_cast<double>(cellsBefore) / all);
    const std::size_t across = divideUp(tile.columns, pairBlockSide);
    const std::size_t grain = divideUp(512, view.first.columns + 8);
    parallelFor(divideUp(tile.rows, pairBlockSide) * across, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const std::size_t row = index / across * pairBlockSide, column = index % across * pairBlockSide;
            const Tile block{tile.firstRow + row, std::min(pairBlockSide, tile.rows - row), tile.firstColumn + column,
                             std::min(pairBlockSide, tile.columns - column)};
            computePairBlock(view, block, out + row * tile.columns + column, tile.columns);
        }
    });
}

void keepLeast(std::span<const float> cells, std::size_t firstColumn, Metric metric, std::span<Rank> least) {
    for (std::size_t i = 0; i < least.size(); ++i) least[i] = rankOf(cells[i], firstColumn + i, metric);
    std::ranges::make_heap(least);
    for (std::size_t i = least.size(); i < cells.size(); ++i) {
        const Rank rank = rankOf(cells[i], firstColumn + i, metric);
        if (rank > least.front()) continue;
        std::ranges::pop_heap(least);
        least.back() = rank;
        std::ranges::push_heap(least);
    }
}

class CpuWholeMatrix : public WholeMatrix {
public:
    explicit CpuWholeMatrix(const PairView& view) : m_view(view), m_all{0, view.first.rows, 0, view.second.rows} {
        requireHostMemory(static_cast<double>(m_all.cells()) * sizeof(float), counted(m_all.cells(), "distance"));
        m_cells = Buffer<float>(m_all.cells());
    }

    void compute(Pacer& pacer) override { computeTile(m_view, m_all, 0, m_cells.data(), pacer); }
    void computeToHost(Pacer& pacer) override { compute(pacer); }
    std::span<const float> cells(Pacer&) override { return m_cells; }

private:
    PairView m_view;
    Tile m_all;
    Buffer<float> m_cells;
};

class CpuPairs : public Pairs {
public:
    using Pairs::Pairs;

    void forTiles(const TileSink& sink, Pacer& pacer) override {
        forEachOf({tables().rows(), tables().columns(), tileCells}, sink, pacer);
    }

    void forLeastRanks(std::size_t count, const RankSink& sink, Pacer& pacer) override {
        std::vector<Rank> ranks;
        const auto select = [&](const Tile& tile, std::span<const float> cells) {
            const std::size_t perRow = std::min(count, tile.columns);
            ranks.resize(tile.rows * perRow);
            parallelFor(tile.rows, divideUp(1 << 14, tile.columns), [&](std::size_t begin, std::size_t end) {
                for (std::size_t row = begin; row < end; ++row)
                    keepLeast(cells.subspan(row * tile.columns, tile.columns), tile.firstColumn, tables().view().metric,
                              std::span(ranks).subspan(row * perRow, perRow));
            });
            sink(tile, ranks);
        };
        forEachOf({tables().rows(), tables().columns(), tileCells, pairBlockSide}, select, pacer);
    }

    std::unique_ptr<WholeMatrix> makeWhole() override { return std::make_unique<CpuWholeMatrix>(tables().view()); }

private:
    void forEachOf(const Tiling& tiling, const TileSink& sink, Pacer& pacer) const {
        Buffer<float> cells(tiling[0].cells());
        for (std::size_t index = 0, done = 0; index < tiling.count(); ++index) {
            const Tile tile = tiling[index];
            computeTile(tables().view(), tile, done, cells.data(), pacer);
            sink(tile, {cells.data(), tile.cells()});
            done += tile.cells();
        }
    }
};

} // namespace

std::unique_ptr<Pairs> makePairs(const PairTables& tables) {
    return std::make_unique<CpuPairs>(tables);
}

} // namespace lloyd::cpu
