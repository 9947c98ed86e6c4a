#include "compute/methods/agglomerative/cpu/searches.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/methods/agglomerative/rules/cluster_matrix.h"
#include "compute/neighbors/pair_loops.h"

#include <algorithm>

namespace lloyd::agglomerative {
namespace {

class CpuMatrixSearch : public PartnerSearch {
public:
    CpuMatrixSearch(const Leaves& leaves, bool averages, Pacer& pacer)
        : m_cells(leaves.size() * leaves.size()),
          m_rowStarts(leaves.size()),
          m_tags(leaves.tags(pacer)),
          m_matrix{m_cells.data(), m_rowStarts.data(), m_tags.data(), static_cast<std::uint32_t>(leaves.size()),
                   averages} {
        // New pages take longer to get than to fill, and the blocks below would meet them too unevenly to poll in time.
        inPieces(m_cells.size(), 1, pacer,
                 [&](std::size_t begin, std::size_t end) { faultIn(&m_cells[begin], (end - begin) * sizeof(float)); });
        const Buffer<float> columns = leaves.columns(pacer);
        const PairView view{leaves.viewOf(columns.data()), leaves.viewOf(columns.data())};
        constexpr std::size_t side = cpu::pairBlockSide;
        const std::size_t count = leaves.size(), across = divideUp(count, side);
        const auto measure = [&](std::size_t begin, std::size_t end) {
            for (std::size_t block = begin; block < end; ++block) {
                const std::size_t top = block / across * side, left = block % across * side;
                cpu::computePairBlock(view, {top, std::min(side, count - top), left, std::min(side, count - left)},
                                      &m_cells[top * count + left], count);
            }
        };
        parallelFor(across * across, divideUp(512, view.first.columns + 8), pacer, Phase::Distances, measure);
        for (std::uint32_t slot = 0; slot < count; ++slot) m_matrix.start(slot);
    }

    void findPartners(std::span<const std::uint32_t> slots, Candidate* partners, Pacer& pacer) override {
        forEach(slots.size(), m_matrix.slots, pacer, [&](std::size_t i) { partners[i] = partnerOf(slots[i]); });
    }

    void merge(std::span<const MergingPair> pairs, Pacer& pacer) override {
        // A cell in a column costs as much as a cache line of them in a row.
        const std::size_t scattered = 32 * pairs.size();
        forEach(m_matrix.slots, scattered, pacer, [&, matrix = m_matrix](std::size_t slot) {
            if (matrix.isEmpty(slot)) return;
            for (const MergingPair& pair : pairs) matrix.mergeColumns(matrix.row(slot), pair);
        });
        forEach(pairs.size(), m_matrix.slots, pacer, [&](std::size_t i) { m_matrix.mergeRows(pairs[i], 0, 1); });
        forEach(pairs.size(), scattered, pacer, [&](std::size_t i) {
            for (const MergingPair& other : pairs) m_matrix.mirror(pairs[i], other);
        });
    }

    void pack(std::span<const std::uint32_t> occupied, Pacer& pacer) override {
        const auto packArray = [occupied](auto* values) {
            for (std::size_t slot = 0; slot < occupied.size(); ++slot) values[slot] = values[occupied[slot]];
        };
        packArray(m_rowStarts.data());
        packArray(m_tags.data());
        forEach(occupied.size(), m_matrix.slots, pacer, [&](std::size_t slot) { packArray(m_matrix.row(slot)); });
        m_matrix.slots = static_cast<std::uint32_t>(occupied.size());
    }

private:
    /// Calls `body` for `count` items that each read about `cells` cells.
    static void forEach(std::size_t count, std::size_t cells, Pacer& pacer, const auto& body) {
        parallelFor(count, divideUp(1 << 17, cells), pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t item = begin; item < end; ++item) body(item);
        });
    }

    Candidate partnerOf(std::uint32_t own) const {
        const std::span<const float> row(m_matrix.row(own), m_matrix.slots);
        // In sorted data the slots just before are the nearest so far, and without them every cell would be a record.
        const auto before = row.first(own + 1).last(std::min(own + 1, 32U));
        float limit = std::nextafter(std::ranges::min(before), ClusterMatrix::never);
        Candidate best;
        for (std::size_t slot = 0; (slot = cpu::nextBelow(row, slot, limit)) < row.size(); ++slot) {
            if (row[slot] < best.cost) limit = std::nextafter(row[slot], ClusterMatrix::never);
            const Candidate candidate{row[slot], static_cast<std::uint32_t>(slot)};
            if (isBetter(candidate, best, own, m_tags.data())) best = candidate;
        }
        return best;
    }

    Buffer<float> m_cells;
    Buffer<std::uint32_t> m_rowStarts;
    Buffer<std::uint64_t> m_tags;
    ClusterMatrix m_matrix;
};

} // namespace

std::unique_ptr<PartnerSearch> makeCpuMatrixSearch(const Leaves& leaves, bool averages, Pacer& pacer) {
    requireHostMemory(static_cast<double>(leaves.size() * (leaves.size() + leaves.points.columns) * sizeof(float)),
                      "the distances among " + counted(leaves.size(), "row"));
    return std::make_unique<CpuMatrixSearch>(leaves, averages, pacer);
}

} // namespace lloyd::agglomerative
