#include "compute/methods/agglomerative/cuda/searches.h"

#include "compute/cuda/kernels/pair_tiles.h"
#include "compute/methods/agglomerative/cuda/matrix_kernels.h"

namespace lloyd::agglomerative {
namespace {

using cuda::DeviceBuffer;
using cuda::RowRange;

/// What a cell of a row costs a memory-bound kernel, in equivalent instructions. One of a column costs 8 times as much.
constexpr double cellCost = 50;

class CudaMatrixSearch : public PartnerSearch {
public:
    CudaMatrixSearch(cuda::Context& context, const Leaves& leaves, bool averages, Pacer& pacer)
        : m_context(context),
          m_cells(context.allocate<float>(leaves.size() * leaves.size())),
          m_rowStarts(context.allocate<std::uint32_t>(leaves.size())),
          m_tags(context.toDevice(leaves.tags(pacer))),
          m_slots(context.allocate<std::uint32_t>(leaves.size())),
          m_partners(context.allocate<Candidate>(leaves.size())),
          m_pairs(context.allocate<MergingPair>(leaves.size() / 2)),
          m_matrix{m_cells.data(), m_rowStarts.data(), m_tags.data(), static_cast<std::uint32_t>(leaves.size()),
                   averages} {
        const std::size_t count = leaves.size();
        const DeviceBuffer<float> columns = context.toDevice(leaves.columns(pacer));
        const PairView view{leaves.viewOf(columns.data()), leaves.viewOf(columns.data())};
        const std::size_t band = context.itemsPerLaunch(count * (cellCost + 2.0 * view.first.columns));
        for (std::size_t top = 0; top < count; top += band) {
            computePairTile(context.queue(), view, {top, std::min(band, count - top), 0, count},
                            m_cells.data() + top * count);
            context.synchronize();
            pacer.report(Phase::Distances, static_cast<double>(top) / static_cast<double>(count));
        }
        startMatrixRows(context.queue(), m_matrix);
    }

    void findPartners(std::span<const std::uint32_t> slots, Candidate* partners, Pacer& pacer) override {
        m_context.uploadSmall(slots.data(), m_slots.data(), slots.size_bytes());
        forRanges(slots.size(), m_matrix.slots, pacer, searchMatrixRows, m_slots.data(), m_partners.data());
        m_context.download(m_partners.data(), partners, slots.size() * sizeof(Candidate), pacer);
    }

    void merge(std::span<const MergingPair> pairs, Pacer& pacer) override {
        m_context.uploadSmall(pairs.data(), m_pairs.data(), pairs.size_bytes());
        const MergingPairs all{m_pairs.data(), pairs.size()};
        forRanges(m_matrix.slots, std::min<std::size_t>(32 * all.count, 2 * m_matrix.slots), pacer, mergeMatrixColumns,
                  all);
        forRanges(all.count, 3 * m_matrix.slots, pacer, mergeMatrixRows, all);
        forRanges(all.count, 16 * all.count, pacer, mirrorMatrixCells, all);
    }

    void pack(std::span<const std::uint32_t> occupied, Pacer& pacer) override {
        m_context.uploadSmall(occupied.data(), m_slots.data(), occupied.size_bytes());
        auto rowStarts = m_context.allocate<std::uint32_t>(occupied.size());
        auto tags = m_context.allocate<std::uint64_t>(occupied.size());
        const ClusterMatrix packed{m_cells.data(), rowStarts.data(), tags.data(),
                                   static_cast<std::uint32_t>(occupied.size()), m_matrix.averages};
        forRanges(packed.slots, 2 * m_matrix.slots, pacer, packMatrixRows, packed, m_slots.data());
        m_matrix = packed;
        m_rowStarts = std::move(rowStarts);
        m_tags = std::move(tags);
    }

private:
    /// Launches a kernel for `count` items that each cost as much as `cells` cells of a row.
    void forRanges(std::size_t count, std::size_t cells, Pacer& pacer, const auto& launch,
                   const auto&... arguments) const {
        const std::size_t most = m_context.itemsPerLaunch(cellCost * static_cast<double>(cells));
        m_context.forRanges(count, roundUp(most, RowRange::alignment), pacer,
                            [&](RowRange range) { launch(m_context.queue(), m_matrix, range, arguments...); });
    }

    cuda::Context& m_context;
    DeviceBuffer<float> m_cells;
    DeviceBuffer<std::uint32_t> m_rowStarts;
    DeviceBuffer<std::uint64_t> m_tags;
    DeviceBuffer<std::uint32_t> m_slots;
    DeviceBuffer<Candidate> m_partners;
    DeviceBuffer<MergingPair> m_pairs;
    ClusterMatrix m_matrix;
};

} // namespace

std::unique_ptr<PartnerSearch> makeCudaMatrixSearch(cuda::Context& context, const Leaves& leaves, bool averages,
                                                    Pacer& pacer) {
    if (!context.memory().canSpare(leaves.size() * (leaves.size() + leaves.points.columns) * sizeof(float)))
        return nullptr;
    return std::make_unique<CudaMatrixSearch>(context, leaves, averages, pacer);
}

} // namespace lloyd::agglomerative
