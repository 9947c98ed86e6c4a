#pragma once

#include "app/render/viewport.h"
#include "app/subjects/subject.h"
#include "compute/methods/kmeans/frame.h"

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

/// What a scatter plot shows of the points: a linear map from the user's units to a place, whose coordinates are the
/// numbers on the axes.
struct PlotSpace {
    std::vector<PlotAxis> axes; ///< Three at most. A place has 0 for those that are missing.
    Box box;                    ///< Holds the places of all the points.
    bool stretched = false;     ///< Whether each axis fills the view, whatever its units.

    Vec3 place(std::span<const double> point) const;
    std::vector<Vec3> places(const Centroids& centroids, const PointsInfo& info) const;

    /// The places of the rows from `first` on, as many as `out` holds.
    void placeRows(const PointsView& points, const PointsInfo& info, std::size_t first, std::span<Vec3> out) const;

    /// Moves `point` the shortest way by which its place changes by `distance`. The axes must be at right angles.
    void move(std::span<double> point, const Vec3& distance) const;

    /// The map from the user's units to the viewport's device pixels: x, then y.
    std::array<PictureAxis, 2> onScreen(const Viewport& viewport, std::size_t columns) const;

    /// For axes that take a table's features: the same for its values after `scaling`.
    PlotSpace after(const Scaling& scaling) const;

    Camera camera() const;
};

/// The first three coordinates of any data, to one scale.
PlotSpace leadingAxes(const Subject& subject);

// Both are for a table's file, and take its features before they are scaled.
PlotSpace columnAxes(const Subject& subject, std::span<const int> columns);
PlotSpace componentAxes(const Subject& subject, const PrincipalComponents& found, std::span<const int> components);

/// "PC1 (72.8%)", for component 0.
QString componentName(const PrincipalComponents& found, int component);

/// The places of centroids on some axes. It remembers the last few, since a principal component of wide data takes a
/// pass over k × d values.
class CentroidPlaces {
public:
    explicit CentroidPlaces(std::shared_ptr<const PlotSpace> axes = {}) : m_axes(std::move(axes)) {}

    std::vector<Vec3> of(const std::shared_ptr<const Centroids>& centroids, const PointsInfo& info);

    /// Where the centroids `to` are, `glide` of the way from those with the same ids in `from`.
    std::vector<Vec3> between(const std::shared_ptr<const Centroids>& from, const std::shared_ptr<const Centroids>& to,
                              double glide, const PointsInfo& info);

private:
    std::shared_ptr<const PlotSpace> m_axes;
    std::deque<std::pair<std::weak_ptr<const Centroids>, std::vector<Vec3>>> m_known;
};

} // namespace lloyd
