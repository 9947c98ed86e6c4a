#include "app/explore/neighbor_finder.h"

namespace lloyd {

NeighborFinder::NeighborFinder(const Playback& playback)
    : m_engine(&playback.engine()),
      m_lane(m_engine->worker(), Priority::SlowDrawing, [this](const std::exception_ptr& failure) {
          m_engine->report(failure);
          if (failure) select({});
          Q_EMIT activityChanged();
      }) {
    connect(&playback, &Playback::runReplaced, this, [this, &playback] { adopt(playback.run()->subject); });
}

void NeighborFinder::adopt(const std::shared_ptr<const Subject>& subject) {
    const std::shared_ptr<const Subject> before = std::exchange(m_subject, subject);
    if (before == subject) return;
    const bool moved =
        before && before->recipe == subject->recipe && !fileOf(subject->recipe) && before->form == subject->form;
    if (!moved && !(before && sameRows(*before, *subject))) m_selected.reset();
    m_found = nullptr;
    search();
}

void NeighborFinder::setMetric(Metric metric) {
    if (std::exchange(m_metric, metric) != metric) search();
}

void NeighborFinder::setCount(int count) {
    if (std::exchange(m_count, count) != count) search();
}

void NeighborFinder::select(std::optional<std::size_t> row) {
    if (std::exchange(m_selected, row) != row) search();
}

void NeighborFinder::search() {
    if (m_selected) {
        m_lane.start([this, subject = m_subject, row = *m_selected, metric = m_metric, count = m_count,
                      backends = m_engine->backends()](Job& job) {
            Backend& cpu = *backends->get(BackendChoice::Cpu);
            auto found =
                std::make_shared<const Neighborhood>(neighborhoodOf(subject, row, metric, count, cpu, job.pacer));
            job.reply([this, found] {
                m_found = found;
                Q_EMIT changed();
            });
        });
    } else {
        m_lane.cancel();
        m_found = nullptr;
    }
    Q_EMIT changed();
    Q_EMIT activityChanged();
}

std::optional<Activity> NeighborFinder::activity() const {
    if (!m_lane.busy()) return std::nullopt;
    return Activity{"Finding the nearest neighbours", m_lane.progress().fraction};
}

void NeighborFinder::cancel() {
    if (m_lane.busy()) select({});
}

} // namespace lloyd
