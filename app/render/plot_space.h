#pragma once

#include "app/render/viewport.h"
#include "app/subjects/subject.h"

#include <deque>

namespace lloyd {

struct PrincipalComponents;

/// A point's value along one axis of a plot: `offset`, plus its coordinates from column `first` on times `weights`.
struct PlotAxis {
    QString name;
    std::size_t first = 0;
    std::vector<double> weights = {1};
    double offset = 0;
    /// For an axis that shows a feature of a table, so that its ticks can be in the user's units.
    std::shared_ptr<const Table> table = {};
};

/// Coordinates of a subject's rows that are no linear function of its columns, such as those of a neighbour map.
struct Embedding {
    std::shared_ptr<const Dataset> coordinates; ///< One row for each of the subject's.
    bool unfolding = false;                     ///< Whether these are only a step towards the final coordinates.
};

/// Where a scatter plot draws the rows. A *place* is a position in it, whose coordinates are the numbers on the axes.
/// The axes are linear functions of the subject's columns, in the user's units, or else of an embedding's.
struct PlotSpace {
    std::vector<PlotAxis> axes; ///< At most three. A place has 0 for each missing axis.
    Box box;                    ///< Holds the places of all the points.
    bool stretched = false;     ///< Whether each axis fills the view, whatever its units.

    std::shared_ptr<const Embedding> embedding = {}; ///< If set, only rows have places, and centres do not.
    bool isMap = false; ///< Whether the axes are those of a neighbour map, whose numbers mean nothing.

    /// The points that the axes read. Call it on the worker's thread.
    std::shared_ptr<const Dataset> hostPoints(const Subject& subject, Pacer& pacer) const;

    Vec3 place(std::span<const double> point) const;

    /// The places of the clusters' centres. Empty if they have none, or in an embedding.
    std::vector<Vec3> places(const Clusters& clusters, const PointsInfo& info) const;

    /// The places of the rows from `first` on, as many as `out` holds.
    void placeRows(const Dataset& points, std::size_t first, std::span<Vec3> out) const;

    /// Moves `point` the shortest way by which its place changes by `distance`. The axes must be at right angles.
    void move(std::span<double> point, const Vec3& distance) const;

    /// The map from the user's units to the viewport's device pixels: x, then y.
    std::array<PictureAxis, 2> onScreen(const Viewport& viewport, std::size_t columns) const;

    /// For axes that take a table's features, returns the axes that give the same places for values after `scaling`.
    PlotSpace after(const Scaling& scaling) const;

    Camera camera() const;
};

/// The first three columns of any subject, to one scale.
PlotSpace leadingAxes(const Subject& subject);

/// The two coordinates of a neighbour map, to one scale.
PlotSpace embeddingAxes(std::shared_ptr<const Embedding> embedding);

/// The same for points that are themselves places on a map, so that their centres have places too.
PlotSpace mapAxes(const PointsInfo& info);

// Both make axes for a table, which take its features before they are scaled.
PlotSpace columnAxes(const Subject& subject, std::span<const int> columns);
PlotSpace componentAxes(const Subject& subject, const PrincipalComponents& found, std::span<const int> components);

/// "PC1 (72.8%)", for component 0.
QString componentName(const PrincipalComponents& found, int component);

/// The places of clusters' centres in one space. It remembers the last few, since a principal component of wide data
/// takes a pass over k × d values.
class CenterPlaces {
public:
    explicit CenterPlaces(std::shared_ptr<const PlotSpace> space = {}) : m_space(std::move(space)) {}

    std::vector<Vec3> of(const std::shared_ptr<const Clusters>& clusters, const PointsInfo& info);

    /// Where the centres of `to` are, `glide` of the way from those with the same ids in `from`.
    std::vector<Vec3> between(const std::shared_ptr<const Clusters>& from, const std::shared_ptr<const Clusters>& to,
                              double glide, const PointsInfo& info);

private:
    std::shared_ptr<const PlotSpace> m_space;
    std::deque<std::pair<std::weak_ptr<const Clusters>, std::vector<Vec3>>> m_known;
};

} // namespace lloyd
