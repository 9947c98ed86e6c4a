#pragma once

#include "app/render/plot_space.h"

// Two artists for a `Renderer`, which join rows to the centres of clusters.

namespace lloyd {

/// A row's place, and the index of its cluster.
struct Spoke {
    Vec3 place{};
    int cluster = 0;
};

/// Finds the lines from points to their centres, for a `rowSample` of at most `mostSpokes` rows.
class SpokeArtist {
public:
    static constexpr std::size_t mostSpokes = 1500;

    struct Request {
        std::shared_ptr<const PlotSpace> space;
        std::shared_ptr<const Clusters> labelledBy;

        bool overtakes(const Request&) const { return false; }
        bool operator==(const Request&) const = default;
    };

    explicit SpokeArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    std::vector<Spoke> draw(const Request& request, Pacer& pacer) const;

private:
    std::shared_ptr<const Subject> m_subject;
};

/// One row's distances to the centres, in all columns.
struct PointDistances {
    struct ToCenter {
        int cluster = 0;
        double distance = 0; ///< In the user's units, or in degrees where the rows are directions.
    };

    Vec3 place{};
    Argb color = 0;                     ///< For an image.
    int cluster = -1;                   ///< The one that the row is in, or -1 while it has none.
    std::vector<ToCenter> nearest = {}; ///< The nearest first.
};

/// Measures one row against every centre, and keeps the nearest `mostCenters`.
class DistanceArtist {
public:
    static constexpr std::size_t mostCenters = 64;

    struct Request {
        std::shared_ptr<const PlotSpace> space;
        std::shared_ptr<const Clusters> shown, labelledBy; ///< As in a `Frame`.
        std::size_t row = 0;

        bool overtakes(const Request&) const { return false; }
        bool operator==(const Request&) const = default;
    };

    explicit DistanceArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    PointDistances draw(const Request& request, Pacer& pacer) const;

private:
    std::shared_ptr<const Subject> m_subject;
};

} // namespace lloyd
