#pragma once

#include "compute/backend/backend.h"
#include "compute/cluster/partition.h"

#include <map>

namespace lloyd {

/// What a saved model holds beyond its centres, by the names that it has in a scene.
using ModelArrays = std::map<std::string, std::vector<double>>;

/// The clusters that a method has at some step, and the rule that assigns each row to one of them. The public members
/// are all that code outside the method reads. A method derives from this class to hold its own state, such as a
/// position in a tree that the whole run shares. Frames share one immutable object until the clusters change, so an
/// equal pointer means equal labels.
class Clusters {
public:
    std::vector<float> centers; ///< Row-major, in the engine's units. Empty for a method whose clusters have no centre.
    std::vector<int> ids;  ///< An id stays with its cluster through a run, whatever its index. It picks the colour.
    bool hasNoise = false; ///< Whether rows may be in no cluster. Such rows have the label `count()`.

    int count() const { return static_cast<int>(ids.size()); }
    int labelCount() const { return count() + (hasNoise ? 1 : 0); }

    /// The label of every row, made for `labelCount()`.
    virtual Labels rowLabels(const Points& points, Pacer& pacer) const = 0;
    Partition partition(const Points& points, Pacer& pacer) const { return {rowLabels(points, pacer), count()}; }

    /// Each row's strength, for a method that has such a measure.
    virtual Strengths strengths(const Points&, Pacer&) const { return {}; }

    /// The partition with its strengths, as it is exported.
    Partition result(const Points& points, Pacer& pacer) const;

    /// Labels `fresh` rows, given the `own` rows that were clustered. Both are in the same units, on one backend. A
    /// method without centres overrides this; by default it is the `result` of the fresh rows.
    virtual Partition labelNewRows(const Points& own, const Points& fresh, Pacer& pacer) const;

    /// What `Method::predictor` needs besides the centres.
    virtual ModelArrays modelArrays(const PointsInfo&) const { return {}; }

    /// The labels of some rows. A method overrides this if it can do that without labelling all rows.
    virtual Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const;

    /// Leaves the labels in `labels`, on the backend, as drawing needs them. It reuses the storage that is passed in
    /// where that fits. A method overrides this to save the trip through host memory.
    virtual void place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const;

    /// The greatest squared distance from a row to its cluster's centre, for labels that `place` made. Only a method
    /// whose view shades points by that distance needs to override this.
    virtual double greatestDistance(BackendLabels& /*placed*/, Pacer&) const { return 0; }

    Clusters() = default;
    virtual ~Clusters() = default;

protected:
    Clusters(const Clusters&) = default;
    Clusters(Clusters&&) = default;
    Clusters& operator=(const Clusters&) = default;
    Clusters& operator=(Clusters&&) = default;
};

/// The lowest id that is not among `ids`.
int unusedId(std::span<const int> ids);

} // namespace lloyd
