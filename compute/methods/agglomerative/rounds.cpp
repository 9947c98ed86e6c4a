#include "compute/methods/agglomerative/rounds.h"

#include "compute/core/pieces.h"

#include <bit>
#include <tuple>

namespace lloyd::agglomerative {
namespace {

/// A round may search for this many clusters for each merge of the round before, and for `fewestSearches` in any case.
///
/// With many columns, most clusters can have the same best partner, and lose it in every round. Searching again for all
/// of them each time would take cubic time. These numbers affect how ties fall and how averages are rounded, so
/// changing them changes what saved scenes replay to.
constexpr std::size_t searchesPerMerge = 5, fewestSearches = 32;

/// For `inPieces`: work on a cluster takes as long as simple work on this many values.
constexpr std::size_t clusterWork = 32;

struct Cluster {
    double weight;     ///< 0 in an empty slot.
    double height = 0; ///< The cost of the merge that made it.
    double cost = 0;   ///< To its partner. While it has none, this is a lower bound.
    std::uint32_t row;
    std::uint32_t partner = noSlot;
    /// The clusters that have the same partner, its *suitors*, form a linked list.
    std::uint32_t firstSuitor = noSlot, nextSuitor = noSlot;
};

class Rounds {
public:
    Rounds(const Leaves& leaves, PartnerSearch& search, Pacer& pacer)
        : m_search(search),
          m_pacer(pacer),
          m_clusters(leaves.size()),
          m_slots(leaves.size()),
          m_waiting(divideUp(m_slots, 64)),
          m_partners(m_slots),
          m_links(m_slots - 1) {
        forEach(m_slots, [&](std::size_t slot) {
            m_clusters[slot] = {.weight = leaves.weights[slot], .row = leaves.rows[slot]};
            wait(slot);
        });
    }

    Buffer<Link> run() {
        std::size_t budget = m_slots;
        for (std::uint32_t round = 0; left() > 1; ++round) {
            m_pacer.report(Phase::Iterations, static_cast<double>(m_merged) / static_cast<double>(m_links.size()));
            chooseSearches(budget);
            m_search.findPartners(m_asked, m_partners.data(), m_pacer);
            m_pairs.clear();
            forEach(m_asked.size(), [&](std::size_t i) { propose(m_asked[i], m_partners[i]); });
            budget = m_pairs.empty() ? std::min(2 * budget, m_slots)
                                     : std::max(fewestSearches, searchesPerMerge * m_pairs.size());
            if (m_pairs.empty()) continue;
            forEach(m_pairs.size(), [&](std::size_t i) { merge(m_pairs[i], round); });
            m_search.merge(m_pairs, m_pacer);
            if (left() > 1 && 3 * left() <= 2 * m_slots) pack();
        }
        return std::move(m_links);
    }

private:
    std::size_t left() const { return m_links.size() + 1 - m_merged; }

    void forEach(std::size_t count, const auto& body) {
        inPieces(count, clusterWork, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) body(i);
        });
    }

    void wait(std::size_t slot) {
        m_clusters[slot].partner = noSlot;
        m_waiting[slot / 64] |= std::uint64_t{1} << slot % 64;
    }

    void listWaiting() {
        m_asked.clear();
        for (std::size_t word = 0; word * 64 < m_slots; ++word)
            for (std::uint64_t bits = m_waiting[word]; bits != 0; bits &= bits - 1)
                m_asked.push_back(static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits)));
    }

    /// Lists up to `budget` waiting clusters. A search most often completes a pair if the cluster has a suitor or has
    /// just been made, so those come first, and then the ones whose merge may cost least.
    void chooseSearches(std::size_t budget) {
        listWaiting();
        if (m_asked.empty()) { // Ties or rounding have let old choices of partner form a ring.
            forEach(m_slots, [&](std::size_t slot) {
                m_clusters[slot].firstSuitor = noSlot;
                if (m_clusters[slot].weight > 0) wait(slot);
            });
            return listWaiting();
        }
        if (m_asked.size() <= budget) return;
        const auto rankOf = [&](std::uint32_t slot) {
            const Cluster& cluster = m_clusters[slot];
            return std::tuple(cluster.firstSuitor == noSlot && cluster.cost > cluster.height, cluster.cost,
                              cluster.row);
        };
        std::vector<decltype(rankOf(0))> ranks(m_asked.size());
        std::ranges::transform(m_asked, ranks.begin(), rankOf);
        std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(budget));
        std::erase_if(m_asked, [&](std::uint32_t slot) { return rankOf(slot) >= ranks[budget]; });
    }

    void propose(std::uint32_t slot, const Candidate& found) {
        Cluster &own = m_clusters[slot], &other = m_clusters[found.slot];
        m_waiting[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
        own.partner = found.slot;
        own.cost = found.cost;
        own.nextSuitor = std::exchange(other.firstSuitor, slot);
        if (other.partner != slot) return;
        const double weight = own.weight + other.weight, share = std::min(own.weight, other.weight) / weight;
        const bool stays = own.weight != other.weight ? own.weight > other.weight : own.row < other.row;
        m_pairs.push_back({stays ? slot : found.slot, stays ? found.slot : slot, share, weight});
    }

    void merge(const MergingPair& pair, std::uint32_t round) {
        Cluster &kept = m_clusters[pair.kept], &gone = m_clusters[pair.gone];
        kept.height = std::max({kept.cost, kept.height, gone.height});
        m_links[m_merged++] = {kept.height, round, std::min(kept.row, gone.row), std::max(kept.row, gone.row)};
        for (Cluster* part : {&kept, &gone})
            for (std::uint32_t suitor = std::exchange(part->firstSuitor, noSlot); suitor != noSlot;
                 suitor = m_clusters[suitor].nextSuitor)
                if (suitor != pair.gone) wait(suitor); // The merged cluster itself is among them.
        kept.weight = pair.weight;
        gone.weight = 0;
    }

    void pack() {
        std::vector<std::uint32_t> occupied = roomFor<std::uint32_t>(left());
        Buffer<std::uint32_t> packedSlot(m_slots);
        forEach(m_slots, [&](std::size_t slot) {
            packedSlot[slot] = static_cast<std::uint32_t>(occupied.size());
            if (m_clusters[slot].weight > 0) occupied.push_back(static_cast<std::uint32_t>(slot));
        });
        m_slots = occupied.size();
        std::ranges::fill(m_waiting, 0);
        forEach(m_slots, [&](std::size_t slot) {
            Cluster& cluster = m_clusters[slot] = m_clusters[occupied[slot]];
            if (cluster.partner == noSlot) {
                cluster.nextSuitor = noSlot;
                wait(slot);
            }
            for (std::uint32_t* other : {&cluster.partner, &cluster.firstSuitor, &cluster.nextSuitor})
                if (*other != noSlot) *other = packedSlot[*other];
        });
        m_search.pack(occupied, m_pacer);
    }

    PartnerSearch& m_search;
    Pacer& m_pacer;
    Buffer<Cluster> m_clusters;
    std::size_t m_slots;
    std::vector<std::uint64_t> m_waiting; ///< A bit for each cluster that has no partner.

    // These three are of the current round.
    std::vector<std::uint32_t> m_asked;
    Buffer<Candidate> m_partners;
    std::vector<MergingPair> m_pairs;

    Buffer<Link> m_links;
    std::size_t m_merged = 0;
};

} // namespace

Buffer<Link> mergeInRounds(const Leaves& leaves, PartnerSearch& search, Pacer& pacer) {
    return Rounds(leaves, search, pacer).run();
}

} // namespace lloyd::agglomerative
