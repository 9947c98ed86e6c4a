#pragma once

#include "app/jobs/engine.h"
#include "app/render/plot_space.h"

namespace lloyd {

struct PointQuery {
    std::shared_ptr<const Subject> subject;
    std::shared_ptr<const PlotSpace> space;
    Viewport viewport;
    QPointF position;
    double reach = 8; ///< In logical pixels.
    std::shared_ptr<const Clusters> labelledBy = {};
};

struct FoundPoint {
    std::size_t row = 0; ///< A clustered row.
    Vec3 place{};
    std::optional<int> cluster = {}; ///< Its number, or -1 for noise, if the query had clusters.
    int clusterId = 0;               ///< Picks that cluster's colour.

    bool operator==(const FoundPoint&) const = default;
};

/// Finds the point that is drawn nearest to a position, on the worker. The first search in a viewport projects every
/// row and keeps four bytes for each, and later ones read only those.
class PointFinder {
public:
    using Answer = std::function<void(const std::optional<FoundPoint>&)>;

    PointFinder(Engine& engine, Answer answer);

    /// Queues a search. One in progress is left to finish, and then only the newest query is run.
    void find(PointQuery query);

    /// Drops all pending queries without answering them.
    void cancel();

    /// Cancels, and frees the cached positions.
    void forget();

private:
    class Positions;

    void startNext();

    Engine* m_engine;
    Answer m_answer;
    std::shared_ptr<Positions> m_positions;
    std::optional<PointQuery> m_next;
    Lane m_lane;
};

} // namespace lloyd
