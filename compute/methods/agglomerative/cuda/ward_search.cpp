#include "compute/methods/agglomerative/cuda/searches.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/cuda/launch_sizer.h"
#include "compute/methods/agglomerative/cuda/ward_kernels.h"
#include "compute/methods/agglomerative/rules/ward_query.h"

namespace lloyd::agglomerative {
namespace {

using cuda::DeviceBuffer;

/// A `WardTree` with its memory.
struct DeviceTree : WardTree {
    DeviceTree(cuda::Context& context, std::size_t slotCount, int columnCount)
        : WardTree(slotCount, columnCount),
          ownCentroids(context.allocate<double>(slotCount * width())),
          ownTags(context.allocate<std::uint64_t>(slotCount)),
          ownBounds(context.allocate<float>(boundCount())) {
        centroids = ownCentroids.data();
        tags = ownTags.data();
        bounds = ownBounds.data();
        // A float with all its bits set is NaN.
        cuda::checkCuda(cudaMemsetAsync(bounds, 0xff, boundCount() * sizeof(float), context.queue().stream));
    }

    DeviceBuffer<double> ownCentroids;
    DeviceBuffer<std::uint64_t> ownTags;
    DeviceBuffer<float> ownBounds;
};

/// The first launch is sized as if the boxes ruled nothing out. Later ones may grow, as they usually rule out most.
cuda::LaunchSizer sizerFor(const cuda::Context& context, const WardTree& tree) {
    const std::size_t unpruned = context.itemsPerLaunch(2.5 * tree.slots * tree.width());
    return {unpruned, (tree.columns <= 4 ? 32 : 4) * unpruned};
}

class CudaWardSearch : public PartnerSearch {
public:
    CudaWardSearch(cuda::Context& context, const Leaves& leaves, Pacer& pacer)
        : m_context(context),
          m_tree(context, leaves.size(), leaves.points.columns),
          m_sizer(sizerFor(context, m_tree)),
          m_slots(context.allocate<std::uint32_t>(leaves.size())),
          m_partners(context.allocate<Candidate>(leaves.size())),
          m_partial(context.allocate<Candidate>(partialCandidates(context.device()))),
          m_pairs(context.allocate<MergingPair>(leaves.size() / 2)),
          m_coordinates(context.allocate<float>(roundUp(leaves.size(), packetSize) * m_tree.columns)) {
        context.upload(leaves.centroids(pacer).data(), m_tree.centroids, m_tree.ownCentroids.size() * sizeof(double),
                       pacer);
        context.upload(leaves.tags(pacer).data(), m_tree.tags, leaves.size() * sizeof(std::uint64_t), pacer);
        fillWardTree(context.queue(), m_tree, m_tree, nullptr);
    }

    void findPartners(std::span<const std::uint32_t> slots, Candidate* partners, Pacer& pacer) override {
        m_context.uploadSmall(slots.data(), m_slots.data(), slots.size_bytes());
        for (std::size_t first = 0; first < slots.size();) {
            const std::size_t count = std::min(slots.size() - first, roundUp(m_sizer.items(), packetSize));
            Stopwatch watch(pacer);
            searchWardTree(
                m_context.queue(), m_tree,
                {m_slots.data() + first, count, m_partners.data() + first, m_coordinates.data(), m_partial.data()});
            first += count;
            if (count < m_sizer.items()) break;
            m_context.synchronize();
            m_sizer.record(count, watch.lap());
            pacer.poll();
        }
        m_context.download(m_partners.data(), partners, slots.size() * sizeof(Candidate), pacer);
    }

    void merge(std::span<const MergingPair> pairs, Pacer&) override {
        m_context.uploadSmall(pairs.data(), m_pairs.data(), pairs.size_bytes());
        mergeInWardTree(m_context.queue(), m_tree, m_pairs.data(), pairs.size());
    }

    void pack(std::span<const std::uint32_t> occupied, Pacer&) override {
        m_context.uploadSmall(occupied.data(), m_slots.data(), occupied.size_bytes());
        DeviceTree packed(m_context, occupied.size(), m_tree.columns);
        fillWardTree(m_context.queue(), packed, m_tree, m_slots.data());
        m_tree = std::move(packed);
        m_sizer = sizerFor(m_context, m_tree);
    }

private:
    cuda::Context& m_context;
    DeviceTree m_tree;
    cuda::LaunchSizer m_sizer;
    DeviceBuffer<std::uint32_t> m_slots;
    DeviceBuffer<Candidate> m_partners, m_partial;
    DeviceBuffer<MergingPair> m_pairs;
    DeviceBuffer<float> m_coordinates;
};

} // namespace

std::unique_ptr<PartnerSearch> makeCudaWardSearch(cuda::Context& context, const Leaves& leaves, Pacer& pacer) {
    // Besides the tree there are the scratch arrays and, while the slots are packed, a smaller tree.
    const WardTree shape(leaves.size(), leaves.points.columns);
    if (!context.memory().canSpare(2 * shape.bytes() + leaves.size() * 2 * sizeof(Candidate))) return nullptr;
    requireHostMemory(static_cast<double>(leaves.size() * shape.width() * sizeof(double)),
                      "the centroids of " + counted(leaves.size(), "cluster"));
    return std::make_unique<CudaWardSearch>(context, leaves, pacer);
}

} // namespace lloyd::agglomerative
