#include "app/render/point_finder.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

namespace lloyd {
namespace {

/// A position in quarters of a logical pixel. Those that are far outside the viewport are clamped.
struct Spot {
    static constexpr double perPixel = 4, limit = 32'000;

    static Spot of(QPointF position) {
        const auto narrowed = [](double pixels) {
            return static_cast<std::int16_t>(std::fmin(std::fmax(pixels * perPixel, -limit), limit));
        };
        return {narrowed(position.x()), narrowed(position.y())};
    }

    std::int16_t x, y;
};

} // namespace

/// Where each row is on the screen. For the worker's thread.
class PointFinder::Positions {
public:
    std::optional<FoundPoint> find(const PointQuery& query, Pacer& pacer) {
        const Dataset& dataset = *query.space->hostPoints(*query.subject, pacer);
        if (query.space != m_space || query.viewport != m_viewport) project(query, dataset, pacer);
        const std::optional<std::size_t> row = nearestTo(query, pacer);
        if (!row) return {};
        FoundPoint found{*row};
        query.space->placeRows(dataset, *row, {&found.place, 1});
        if (!query.labelledBy) return found;
        const int label = query.labelledBy->labelsAt(query.subject->points(), {&*row, 1}, pacer)[0];
        found.cluster = label < query.labelledBy->count() ? label : -1;
        found.clusterId = label < query.labelledBy->count() ? query.labelledBy->ids[label] : -1;
        return found;
    }

private:
    void project(const PointQuery& query, const Dataset& dataset, Pacer& pacer) {
        m_space = nullptr;
        m_spots = Buffer<Spot>(dataset.info().rows);
        parallelFor(m_spots.size(), 1024, pacer, [&](std::size_t begin, std::size_t end) {
            std::vector<Vec3> places(end - begin);
            query.space->placeRows(dataset, begin, places);
            for (std::size_t row = begin; row < end; ++row)
                m_spots[row] = Spot::of(query.viewport.projection.map(places[row - begin]));
        });
        m_space = query.space;
        m_viewport = query.viewport;
    }

    /// Returns the nearest row within reach, the first among equals.
    std::optional<std::size_t> nearestTo(const PointQuery& query, Pacer& pacer) const {
        const Spot target = Spot::of(query.position);
        const int reach = static_cast<int>(query.reach * Spot::perPixel);
        const std::pair<int, std::size_t> none{reach * reach, m_spots.size()};
        auto nearest = none;
        std::mutex mutex;
        parallelFor(m_spots.size(), 1 << 17, pacer, [&](std::size_t begin, std::size_t end) {
            auto best = none;
            for (std::size_t row = begin; row < end; ++row) {
                const int dx = m_spots[row].x - target.x, dy = m_spots[row].y - target.y;
                if (std::max(std::abs(dx), std::abs(dy)) <= reach) best = std::min(best, {dx * dx + dy * dy, row});
            }
            const std::scoped_lock lock(mutex);
            nearest = std::min(nearest, best);
        });
        return nearest == none ? std::nullopt : std::optional(nearest.second);
    }

    std::shared_ptr<const PlotSpace> m_space; ///< A view makes a new space for each subject.
    Viewport m_viewport;
    Buffer<Spot> m_spots;
};

PointFinder::PointFinder(Engine& engine, Answer answer)
    : m_engine(&engine),
      m_answer(std::move(answer)),
      m_lane(engine.worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          m_engine->report(failure);
          startNext();
      }) {}

void PointFinder::find(PointQuery query) {
    m_next = std::move(query);
    if (!m_lane.busy()) startNext();
}

void PointFinder::cancel() {
    m_next.reset();
    m_lane.cancel();
}

void PointFinder::forget() {
    cancel();
    m_positions = nullptr;
}

void PointFinder::startNext() {
    if (!m_next) return;
    if (!m_positions) m_positions = m_engine->worker().owner()(std::make_unique<Positions>());
    m_lane.start([this, query = std::move(*m_next), positions = m_positions](Job& job) {
        job.reply([this, found = positions->find(query, job.pacer)] { m_answer(found); });
    });
    m_next.reset();
}

} // namespace lloyd
