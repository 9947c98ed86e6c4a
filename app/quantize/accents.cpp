#include "app/quantize/accents.h"

#include "app/quantize/lost_accents.h"
#include "app/quantize/palette_space.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// With fewer entries, one costs too much. With more, k-means has enough to spare for accents by itself.
constexpr std::size_t fewestEntries = 12, mostEntries = 256;

/// All accents together may raise the inertia by this factor, which is 1.5 dB. One takes about 0.25 dB at k=16.
constexpr double mostCost = 1.41;
constexpr int mostAdded = 8;

/// Centroids of which the first `held` may not move.
struct Arrangement {
    std::vector<float> centroids;
    int held = 0;
    std::vector<int> places = {}; ///< The index that each centroid has in the palette.
    std::vector<double> sizes = {};
    double inertia = 0;

    int count() const { return static_cast<int>(places.size()); }
    std::size_t columns() const { return centroids.size() / places.size(); }

    void swap(int first, int second) {
        for (std::size_t j = 0; j < columns(); ++j)
            std::swap(centroids[first * columns() + j], centroids[second * columns() + j]);
        std::swap(places[first], places[second]);
        std::swap(sizes[first], sizes[second]);
    }

    void hold(int index) { swap(index, held++); }
};

class AccentSearch {
public:
    AccentSearch(const Points& colors, std::span<const float> centroids, int locked, Pacer& pacer)
        : m_colors(colors),
          m_info(colors.info()),
          m_pacer(pacer),
          m_best{{centroids.begin(), centroids.end()}, locked} {
        m_best.places.resize(centroids.size() / m_info.columns);
        std::iota(m_best.places.begin(), m_best.places.end(), 0);
        const ClusterSums sums = makeAssignment(colors, m_best.count())->assign(centroids, pacer);
        m_best.sizes = sizesOf(sums, m_info);
        m_plainInertia = m_info.inertiaToUser(sums.inertia(centroids, pacer));
    }

    /// Returns the centroids, with the accents among those that are held.
    Arrangement run(const PlacedImage& source) {
        LostAccents lost(source.accents ? *source.accents : findAccents(source.image, palette(), m_info.space, m_pacer),
                         m_info.space, m_pacer);
        for (int added = 0; added < std::min(m_best.count() / 3, mostAdded); ++added)
            if (const std::optional<Argb> color = lost.takePlainest(palette()); !color || !add(*color)) break;
        // The accents that k-means found by itself are held too, or a later tuning might take them away.
        for (int index = m_best.held; index < m_best.count(); ++index)
            if (servesAccent(index)) m_best.hold(index);
        return m_best;
    }

private:
    std::vector<Argb> palette() const { return colorsOf(m_best.centroids, m_info); }

    bool isRare(int index) const {
        return 200 * m_best.sizes[index] < std::reduce(m_best.sizes.begin(), m_best.sizes.end());
    }

    /// Whether an entry is rare, vivid and unlike every common one.
    bool servesAccent(int index) const {
        if (!isRare(index)) return false;
        const std::vector<Argb> entries = palette();
        if (!isVivid(entries[index])) return false;
        for (int other = 0; other < m_best.count(); ++other)
            if (!lookUnlike(entries[index], entries[other]) && !isRare(other)) return false;
        return true;
    }

    /// Gives an entry to an accent. Returns false if that costs too much.
    bool add(Argb color) {
        const std::optional<int> spare = cheapestEntry();
        if (!spare) return false;
        Arrangement trial = m_best;
        std::ranges::copy(pointsOf({&color, 1}, m_info), &trial.centroids[*spare * m_info.columns]);
        trial.hold(*spare);
        if (!settle(trial) || trial.inertia > m_plainInertia * mostCost) return false;
        m_best = std::move(trial);
        return true;
    }

    /// Returns the entry that is cheapest to merge into another, by Ward's rule.
    std::optional<int> cheapestEntry() const {
        const std::vector<Argb> entries = palette();
        std::vector<ColorPoint> points;
        points.reserve(entries.size());
        for (const Argb entry : entries) points.push_back(pointOf(entry, m_info.space));
        std::optional<int> cheapest;
        double least = INFINITY;
        for (int index = m_best.held; index < m_best.count(); ++index) {
            if (servesAccent(index)) continue;
            for (int other = 0; other < m_best.count(); ++other) {
                if (other == index || kindOf(entries[other]) != kindOf(entries[index])) continue;
                const double own = m_best.sizes[index], others = m_best.sizes[other];
                const double weight = other < m_best.held ? own : own * others / std::max(own + others, 1.0);
                if (const double cost = weight * squaredLength(points[index] - points[other]); cost < least) {
                    least = cost;
                    cheapest = index;
                }
            }
        }
        return cheapest;
    }

    /// Runs k-means on the centroids that are not held. Returns false if one of them was lost.
    bool settle(Arrangement& trial) const {
        const std::vector<double> start = m_info.toUser(trial.centroids);
        const auto firstMovable = start.begin() + trial.held * static_cast<std::ptrdiff_t>(m_info.columns);
        if (firstMovable == start.end()) return false;
        Plan plan{{.k = trial.count(), .start = {firstMovable, start.end()}, .tolerance = 1e-5, .refine = true}};
        plan.breaths = 3; // Lloyd's algorithm alone often leaves the gap badly filled.
        plan.locked.assign(start.begin(), firstMovable);
        const Clustering result = cluster(m_colors, plan, m_pacer);
        trial.centroids = result.centroids->centers;
        trial.sizes = result.sizes;
        trial.inertia = result.inertia;
        return result.centroids->count() == trial.count();
    }

    const Points& m_colors;
    const PointsInfo& m_info;
    Pacer& m_pacer;
    Arrangement m_best;
    double m_plainInertia = 0;
};

} // namespace

std::vector<float> AccentKeeper::tuned(std::span<const float> centroids, int locked, const PaletteTuning& next) {
    const PointsInfo& info = m_source.colors.info();
    const std::size_t count = centroids.size() / info.columns;
    if (count < fewestEntries || count > mostEntries || info.rows <= count)
        return next ? next(centroids, locked) : std::vector(centroids.begin(), centroids.end());

    Arrangement found = AccentSearch(m_trialColors, centroids, locked, m_pacer).run(m_source);
    const std::vector<Argb> entries = colorsOf(found.centroids, info);
    for (int index = locked; index < found.held; ++index) m_accents[found.places[index]] = entries[index];
    if (next && found.held < found.count()) found.centroids = next(found.centroids, found.held);
    for (int index = 0; index < found.count(); ++index)
        while (found.places[index] != index) found.swap(index, found.places[index]);
    return found.centroids;
}

void AccentKeeper::revise(std::span<Argb> palette) const {
    for (const auto& [entry, color] : m_accents) palette[entry] = color;
}

} // namespace lloyd
