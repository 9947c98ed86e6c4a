#include "compute/cuda/pairs.h"

#include "compute/backend/row_sample.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/cuda/kernels/least_ranks.h"
#include "compute/cuda/kernels/pair_tiles.h"
#include "compute/cuda/neighbor_filter.h"
#include "compute/neighbors/host_mirror.h"

namespace lloyd::cuda {
namespace {

/// Tiles that stay on the device can be larger than downloaded ones, which keeps the whole GPU busy.
constexpr std::size_t residentTileCells = 8 << 20;

std::size_t cellsPerLaunch(const Context& context, const PairView& view) {
    return context.itemsPerLaunch(2.0 * view.first.columns + 20);
}

class CudaWholeMatrix : public WholeMatrix {
public:
    CudaWholeMatrix(Context& context, const PairView& view, bool symmetric)
        : m_context(context), m_view(view), m_symmetric(symmetric) {
        const std::size_t cells = view.first.rows * view.second.rows;
        requireHostMemory(static_cast<double>(cells) * sizeof(float), counted(cells, "distance"));
        context.memory().makeRoom(cells * sizeof(float), counted(cells, "distance"));
        m_device = context.allocate<float>(cells);
        m_host = {cells * sizeof(float), true};
    }

    void compute(Pacer& pacer) override {
        const auto range = m_context.profile("distances");
        const Tiling tiling(m_view.first.rows, m_view.second.rows, cellsPerLaunch(m_context, m_view));
        for (std::size_t index = 0; index < tiling.count(); ++index) {
            pacer.report(Phase::Distances, static_cast<double>(index) / static_cast<double>(tiling.count()));
            computePairTile(m_context.queue(), m_view, tiling[index], m_device.data() + offsetOf(tiling[index]));
            m_context.synchronize();
        }
        m_onHost = false;
    }

    void computeToHost(Pacer& pacer) override {
        const auto range = m_context.profile("distances");
        const Tiling tiling(m_view.first.rows, m_view.second.rows,
                            std::min<std::size_t>(4 << 20, cellsPerLaunch(m_context, m_view)));
        auto* host = reinterpret_cast<float*>(m_host.data());
        HostMirror mirror(host, m_symmetric && tiling[0].columns == m_view.second.rows ? m_view.first.rows : 0);
        const auto issue = [&](const Chunk& chunk) {
            const Tile tile = tiling[chunk.index];
            float* cells = m_device.data() + offsetOf(tile);
            chunk.compute("distances", [&](const Queue& queue) { computePairTile(queue, m_view, tile, cells); });
            const std::size_t skipped = mirror.columnsToSkip(tile);
            chunk.lanes.downloadRows(chunk.index, cells + skipped, host + offsetOf(tile) + skipped,
                                     (tile.columns - skipped) * sizeof(float), tile.rows, tile.columns * sizeof(float));
        };
        const auto retire = [&](const Chunk& chunk) {
            // Mirroring is skipped if the next chunk has already arrived, since keeping the bus busy matters more.
            const Tile tile = tiling[chunk.index];
            if (!chunk.lanes.isIdle(chunk.index + 1)) mirror.advance(tile.firstRow + tile.rows, tile.rows);
        };
        m_context.pipeline().run({tiling.count(), 0, issue, retire, Phase::Distances}, pacer);
        m_onHost = true;
    }

    std::span<const float> cells(Pacer& pacer) override {
        if (!m_onHost) m_context.download(m_device.data(), m_host.data(), m_host.size(), pacer);
        m_onHost = true;
        return {reinterpret_cast<const float*>(m_host.data()), m_device.size()};
    }

private:
    std::size_t offsetOf(const Tile& tile) const { return tile.firstRow * m_view.second.rows + tile.firstColumn; }

    Context& m_context;
    PairView m_view;
    bool m_symmetric;
    DeviceBuffer<float> m_device;
    HostMemory m_host;
    bool m_onHost = false;
};

class CudaPairs : public Pairs {
public:
    CudaPairs(Context& context, const PairTables& tables, Pacer& pacer)
        : Pairs(tables), m_context(context), m_view(tables.view()) {
        // Tables that share a shift lie in one array, the second after the first in each column.
        PointsView &first = m_view.first, &second = m_view.second;
        const bool shared = first.formats == second.formats;
        const std::size_t firstCount = first.stride * first.columns;
        const std::size_t secondCount = shared ? 0 : second.stride * second.columns;
        context.memory().makeRoom((firstCount + secondCount) * sizeof(float), "The rows to compare");
        m_values = context.allocate<float>(firstCount + secondCount);
        context.upload(first.values, m_values.data(), firstCount * sizeof(float), pacer);
        context.upload(second.values, m_values.data() + firstCount, secondCount * sizeof(float), pacer);
        second.values = shared ? m_values.data() + (second.values - first.values) : m_values.data() + firstCount;
        first.values = m_values.data();
    }

    ~CudaPairs() override {
        m_values = {};
        m_context.memory().trim();
    }

    void forTiles(const TileSink& sink, Pacer& pacer) override {
        const auto range = m_context.profile("distances");
        const Tiling tiling(tables().rows(), tables().columns(),
                            affordable(Pipeline::chunkBytes / sizeof(float), sizeof(float)));
        const std::size_t slotCells = roundUp(tiling[0].cells(), rowAlignment);
        const auto ring = m_context.allocate<float>(slots() * slotCells);
        const auto issue = [&](const Chunk& chunk) {
            const Tile tile = tiling[chunk.index];
            float* cells = ring.data() + chunk.slot * slotCells;
            chunk.compute("distances", [&](const Queue& queue) { computePairTile(queue, m_view, tile, cells); });
            chunk.download(cells, tile.cells() * sizeof(float));
        };
        const auto retire = [&](const Chunk& chunk) {
            const Tile tile = tiling[chunk.index];
            sink(tile, {reinterpret_cast<const float*>(chunk.host), tile.cells()});
        };
        m_context.pipeline().run({tiling.count(), slotCells * sizeof(float), issue, retire, Phase::Distances}, pacer);
    }

    void forLeastRanks(std::size_t count, const RankSink& sink, Pacer& pacer) override {
        const auto range = m_context.profile("neighbours");
        if (!suitsNeighborFilter(m_context, m_view, count)) return rankAllCells(m_view, count, sink, pacer);
        const auto complete = [&](std::size_t firstRow, std::span<Rank> ranks) {
            rankRowsGivenUp(firstRow, count, ranks, pacer);
            sink({firstRow, ranks.size() / count, 0, tables().columns()}, ranks);
        };
        filterNeighbors(m_context, m_view, count, complete, pacer);
    }

    std::unique_ptr<WholeMatrix> makeWhole() override {
        return std::make_unique<CudaWholeMatrix>(m_context, m_view, tables().withItself());
    }

private:
    std::size_t slots() const { return m_context.pipeline().slots(); }

    /// `forLeastRanks` for any rows against the second table, by computing every cell.
    void rankAllCells(const PairView& view, std::size_t count, const RankSink& sink, Pacer& pacer) {
        // When many neighbours are wanted, the size of the downloaded ranks limits a tile's height.
        constexpr std::size_t tileRows = 256;
        const std::size_t rowsByRanks = divideUp(Pipeline::chunkBytes / sizeof(Rank), count);
        const std::size_t wanted = std::min(residentTileCells, rowsByRanks * view.second.rows);
        const Tiling tiling(view.first.rows, view.second.rows, affordable(wanted, sizeof(float) + sizeof(Rank)),
                            std::min(tileRows, rowsByRanks));
        const auto ranksIn = [&](const Tile& tile) { return tile.rows * std::min(count, tile.columns); };
        const std::size_t slotCells = roundUp(tiling[0].cells(), rowAlignment), slotRanks = ranksIn(tiling[0]);
        const auto cellRing = m_context.allocate<float>(slots() * slotCells);
        const auto rankRing = m_context.allocate<Rank>(slots() * slotRanks);
        const auto issue = [&](const Chunk& chunk) {
            const Tile tile = tiling[chunk.index];
            float* cells = cellRing.data() + chunk.slot * slotCells;
            Rank* ranks = rankRing.data() + chunk.slot * slotRanks;
            chunk.compute("all cells", [&](const Queue& queue) {
                computePairTile(queue, view, tile, cells);
                selectLeastRanks(queue, tile, cells, view.metric, std::min(count, tile.columns), ranks);
            });
            chunk.download(ranks, ranksIn(tile) * sizeof(Rank));
        };
        const auto retire = [&](const Chunk& chunk) {
            const Tile tile = tiling[chunk.index];
            sink(tile, {reinterpret_cast<const Rank*>(chunk.host), ranksIn(tile)});
        };
        m_context.pipeline().run({tiling.count(), slotRanks * sizeof(Rank), issue, retire, Phase::Distances}, pacer);
    }

    /// Fills in the `ranks` of those rows, from `firstRow` on, for which the filter found none.
    void rankRowsGivenUp(std::size_t firstRow, std::size_t count, std::span<Rank> ranks, Pacer& pacer) {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row * count < ranks.size(); ++row)
            if (ranks[row * count] == noRank) rows.push_back(firstRow + row);
        if (rows.empty()) return;
        Pacer quiet = pollingOnly(pacer);
        const RowSample sample(tables().view().first, rows, quiet);
        PairView view = m_view;
        view.first = sample.view();
        const auto values = m_context.toDevice(std::span(view.first.values, view.first.stride * view.first.columns));
        view.first.values = values.data();
        const auto merge = [&](const Tile& tile, std::span<const Rank> found) {
            const std::size_t perRow = found.size() / tile.rows;
            std::vector<Rank> both(count + perRow);
            for (std::size_t i = 0; i < tile.rows; ++i) {
                const std::span kept = ranks.subspan((rows[tile.firstRow + i] - firstRow) * count, count);
                std::ranges::copy(found.subspan(i * perRow, perRow), std::ranges::copy(kept, both.begin()).out);
                std::ranges::nth_element(both, both.begin() + static_cast<std::ptrdiff_t>(count));
                std::copy_n(both.begin(), count, kept.begin());
            }
        };
        rankAllCells(view, count, merge, quiet);
    }

    /// Limits a tile of `cells` to what one launch computes in a slice, and to what fits a ring of device buffers.
    std::size_t affordable(std::size_t cells, std::size_t bytesPerCell) const {
        const std::size_t ringBytes = slots() * bytesPerCell;
        m_context.memory().makeRoom((Tile::alignment + rowAlignment) * ringBytes, "The smallest tiles of the matrix");
        const std::size_t byRoom =
            m_context.memory().room((cells + rowAlignment) * ringBytes) / ringBytes - rowAlignment;
        return std::min(byRoom, cellsPerLaunch(m_context, m_view));
    }

    Context& m_context;
    PairView m_view;
    DeviceBuffer<float> m_values;
};

} // namespace

std::unique_ptr<Pairs> makePairs(Context& context, const PairTables& tables, Pacer& pacer) {
    return std::make_unique<CudaPairs>(context, tables, pacer);
}

} // namespace lloyd::cuda
