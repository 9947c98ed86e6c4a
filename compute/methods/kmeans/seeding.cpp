#include "compute/methods/kmeans/seeding.h"

#include "compute/methods/kmeans/rules/seed_tiles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace lloyd {
namespace {

/// Sums with several accumulators, so that no addition waits for the one before.
double totalOf(std::span<const float> chances) {
    std::array<double, 8> lanes{};
    const std::size_t whole = chances.size() - chances.size() % lanes.size();
    for (std::size_t first = 0; first < whole; first += lanes.size())
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] += chances[first + lane];
    return std::accumulate(chances.begin() + static_cast<std::ptrdiff_t>(whole), chances.end(),
                           std::accumulate(lanes.begin(), lanes.end(), 0.0));
}

std::vector<double> runningTotals(std::span<const float> chances) {
    std::vector<double> totals(chances.size());
    std::inclusive_scan(chances.begin(), chances.end(), totals.begin(), std::plus(), 0.0);
    return totals;
}

/// Returns the item that lies `fraction` of the way through the running `totals`. An item of chance 0 is never chosen.
std::size_t itemAt(const std::vector<double>& totals, double fraction) {
    const double target = std::min(fraction * totals.back(), std::nextafter(totals.back(), 0.0));
    return static_cast<std::size_t>(std::ranges::upper_bound(totals, target) - totals.begin());
}

class Seeder {
public:
    Seeder(const Points& points, int k, std::vector<float> given, Random random, Pacer& pacer)
        : m_points(points),
          m_columns(points.info().columns),
          m_wanted(k),
          m_random(random),
          m_pacer(pacer),
          m_distances(makeSeedDistances(points)),
          m_seeds(std::move(given)),
          m_chances(count()) {
        m_seeds.reserve(std::min(m_wanted, count() + points.info().rows) * m_columns);
    }

    /// Draws seeds by weight and skips repeats, which needs no distances. It gives up when most draws are repeats.
    void addAtRandom(std::size_t upTo) {
        constexpr std::size_t largestBatch = 256;
        std::set<std::vector<float>> taken;
        for (std::size_t i = 0; i < count(); ++i) taken.emplace(seed(i).begin(), seed(i).end());
        const std::vector<float> weights = m_distances->tileSums({}, {}, m_pacer);
        for (std::size_t repeats = 0; count() < upTo && repeats < 16 + upTo;) {
            const Draws drawn = draw(weights, {}, std::min(upTo - count(), largestBatch));
            for (std::size_t i = 0; i < drawn.chances.size(); ++i) {
                const float* point = &drawn.points[i * m_columns];
                if (taken.emplace(point, point + m_columns).second)
                    add({point, m_columns}, drawn.chances[i]);
                else
                    ++repeats;
            }
        }
    }

    /// k-means++: adds the remaining seeds, each the best of `trials` draws by weight x squared distance.
    void addByDistance(std::size_t trials) {
        if (count() == m_wanted) return;
        std::vector<float> sums;
        for (std::size_t i = 0; i < count(); ++i) {
            sums = m_distances->tileSums(seed(i), {}, m_pacer);
            m_pacer.poll();
        }

        // The next round's pass updates the distances for this round's winner, so each round needs only one pass.
        std::vector<float> winner;
        for (double total = totalOf(sums); count() < m_wanted && total > 0;) {
            const auto [candidates, chances] = draw(sums, winner, trials);
            const std::vector<float> outcomes = m_distances->tileSums(winner, candidates, m_pacer);
            const auto outcome = [&](std::size_t i) {
                return std::span(outcomes).subspan(i * sums.size(), sums.size());
            };
            std::vector<double> totals(trials);
            for (std::size_t i = 0; i < trials; ++i) totals[i] = totalOf(outcome(i));
            const auto best = static_cast<std::size_t>(std::ranges::min_element(totals) - totals.begin());

            total = totals[best];
            std::ranges::copy(outcome(best), sums.begin());
            const float* point = &candidates[best * m_columns];
            winner.assign(point, point + m_columns);
            add(winner, chances[best]);
        }
    }

    std::size_t count() const { return m_seeds.size() / m_columns; }
    std::vector<float> takeSeeds() { return std::move(m_seeds); }
    const std::vector<double>& chances() const { return m_chances; }

private:
    struct Draws {
        std::vector<float> points;
        std::vector<double> chances; ///< The probability that each had of being drawn.
    };

    std::span<const float> seed(std::size_t index) const {
        return std::span(m_seeds).subspan(index * m_columns, m_columns);
    }

    void add(std::span<const float> point, double chance) {
        m_chances.push_back(chance);
        m_seeds.insert(m_seeds.end(), point.begin(), point.end());
        m_pacer.report(Phase::Seeding, static_cast<double>(count()) / static_cast<double>(m_wanted));
    }

    /// Draws points by their chances: a tile first, then a row in it. `tileSums` already counts `pending` as a seed.
    Draws draw(std::span<const float> tileSums, std::span<const float> pending, std::size_t draws) {
        const std::vector<double> totals = runningTotals(tileSums);
        std::vector<std::size_t> picks(draws);
        for (std::size_t& tile : picks) tile = itemAt(totals, m_random.uniform(m_counter++));
        const std::vector<float> chances = chancesIn(picks, pending);
        std::vector<double> probabilities(draws);
        for (std::size_t i = 0; i < draws; ++i) {
            const auto inTile = runningTotals(std::span(chances).subspan(i * seedTileRows, seedTileRows));
            const std::size_t row = itemAt(inTile, m_random.uniform(m_counter++));
            probabilities[i] = tileSums[picks[i]] / totals.back() * (chances[i * seedTileRows + row] / inTile.back());
            picks[i] = picks[i] * seedTileRows + row;
        }
        return {m_points.rows(picks), std::move(probabilities)};
    }

    std::vector<float> chancesIn(std::span<const std::size_t> tiles, std::span<const float> pending) {
        const std::size_t most = pending.empty() ? tiles.size() : seedTilesAtOnce(m_columns);
        std::vector<float> all;
        for (std::size_t first = 0; first < tiles.size(); first += most) {
            if (first > 0) m_pacer.poll();
            const auto some = m_distances->chances(tiles.subspan(first, std::min(most, tiles.size() - first)), pending);
            all.insert(all.end(), some.begin(), some.end());
        }
        return all;
    }

    const Points& m_points;
    std::size_t m_columns;
    std::size_t m_wanted;
    Random m_random;
    std::uint64_t m_counter = 0;
    Pacer& m_pacer;
    std::unique_ptr<SeedDistances> m_distances;
    std::vector<float> m_seeds;
    std::vector<double> m_chances; ///< One for each seed.
};

} // namespace

std::vector<float> chooseSeeds(const Points& points, Seeding method, int k, std::vector<float> given, Random random,
                               Pacer& pacer, std::vector<double>* chances) {
    Seeder seeder(points, k, std::move(given), random, pacer);
    if (method == Seeding::Random) {
        seeder.addAtRandom(k);
        seeder.addByDistance(1); // Finds the distinct points, if any, that are too rare to come up by weight.
    } else {
        if (seeder.count() == 0) seeder.addAtRandom(1);
        seeder.addByDistance(method == Seeding::Textbook ? 1 : 2 + static_cast<std::size_t>(std::log(k)));
    }
    if (chances && method == Seeding::Textbook) *chances = seeder.chances();
    return seeder.takeSeeds();
}

} // namespace lloyd
