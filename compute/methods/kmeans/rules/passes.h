#pragma once

#include "compute/backend/backend.h"
#include "compute/methods/kmeans/rules/cluster_sums.h"
#include "compute/methods/kmeans/rules/inertia_bins.h"
#include "compute/methods/kmeans/rules/repair_rule.h"

namespace lloyd {

// The passes over the data that k-means needs. ../cpu and ../cuda implement them, give the same bits, and decide
// nothing: seeding, stopping and repair are written once, in the folder above. Centroids are row-major, in the engine's
// units.

/// What one assignment pass found.
struct Pass {
    const ClusterSums& sums;
    std::uint64_t moved = 0; ///< Points whose label changed, each counted by its weight but at least once.
    double milliseconds = 0;
    const InertiaBins* inertia = nullptr; ///< See `PassPlan::closes`.
};

/// Receives a pass, which is valid only during the call, and returns whether more passes are wanted.
using PassSink = std::function<bool(const Pass&)>;

struct PassPlan {
    int maxPasses = 1;
    int locked = 0;        ///< This many leading centroids never move, and may be empty.
    bool stopEarly = true; ///< Whether a pass that moves no point is the last.
    /// Whether the run ends with the last of `maxPasses`. A backend may then sum the inertia in that pass.
    bool closes = false;
    bool spherical = false; ///< Whether each update is followed by `scaleToUnits`.
};

/// Applies the `UnitRule` to each of `count` centroids, and returns the lengths that they had.
std::vector<float> scaleToUnits(std::span<float> centroids, int count, Pacer& pacer);

/// A label for each point, and the sufficient statistics (weights and coordinate sums) of the resulting clusters.
class Assignment : public BackendLabels {
public:
    Assignment(const Points& points, int k) : BackendLabels(k), m_storage(points.makeLabels(k)) {}

    /// Assigns the points to `centroids`, moves each centroid to its mean, and so on for a batch of passes. Makes at
    /// least one, and none after one for which `endsBatch` holds. In the first pass ever, all points move.
    ///
    /// A GPU runs ahead of `sink`. Returns false if it made passes that `sink` no longer wanted: the labels are then
    /// stale, and `iterate` must not follow.
    virtual bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink,
                         Pacer& pacer) = 0;

    /// Makes a single pass and returns its sums.
    ClusterSums assign(std::span<const float> centroids, Pacer& pacer);

    /// Frees the caches that only further passes would use.
    virtual void trim() {}

    /// Labels each point with its nearest centroid and keeps no sums, so `iterate` must not follow.
    virtual void relabel(std::span<const float> centroids, Pacer& pacer) = 0;

    /// The weighted squared distances from the points to the centroids they are labelled with, summed exactly.
    virtual InertiaBins inertia(std::span<const float> centroids, Pacer& pacer) = 0;

    /// The inertia of each cluster, as the sum of its points' `errorTerm`s.
    virtual std::vector<std::int64_t> clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) = 0;

    /// Splits the rows into groups as it sees fit, and finds the point farthest from its centroid in each. See
    /// `RepairRule` for which are left out.
    virtual std::vector<FarGroup> farthest(std::span<const float> centroids, std::span<const float> passedOver,
                                           double ceiling, Pacer& pacer) = 0;

    /// The greatest squared distance from a point to its centroid.
    double greatestDistance(std::span<const float> centroids, Pacer& pacer);

    LabelsView view() const final { return m_storage->view(); }
    Labels rowLabels(Pacer& pacer) const final { return m_storage->rowLabels(pacer); }
    Labels pixelLabels(Pacer& pacer) const final { return m_storage->pixelLabels(pacer); }

    /// `iterate` must not follow, as the sums no longer match the labels.
    void setLabels(const Labels& labels, Pacer& pacer) final { m_storage->setLabels(labels, pacer); }

private:
    std::unique_ptr<BackendLabels> m_storage;
};

/// Each point's squared distance to the nearest seed so far. A point's chance of being drawn is that times its weight.
///
/// Sums of chances are float32 in a fixed order, so that they repeat: see `seed_tiles.h`.
class SeedDistances {
public:
    virtual ~SeedDistances() = default;

    /// Takes `newSeed` in (if not empty). Returns, for each of `candidates`, the sum of chances in each tile were that
    /// candidate a seed too. With no candidates it returns the one list of sums as they stand. Before any seed, a
    /// point's chance is its weight.
    virtual std::vector<float> tileSums(std::span<const float> newSeed, std::span<const float> candidates,
                                        Pacer& pacer) = 0;

    /// The chance of every row of each of `tiles` (0 past the last row), were `candidate` (if not empty) a seed too.
    virtual std::vector<float> chances(std::span<const std::size_t> tiles, std::span<const float> candidate) = 0;
};

} // namespace lloyd
