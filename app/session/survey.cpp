#include "app/session/survey.h"

namespace lloyd {

Survey::Survey(Session& session)
    : m_session(&session),
      m_lane(session.engine().worker(), Priority::Survey, [this](const std::exception_ptr& failure) {
          m_session->engine().report(failure);
          announce();
      }) {
    session.watch(*this);
    connect(&session.playback(), &Playback::runReplaced, this, [this] {
        if (!m_data || m_data == m_session->run()->data) return;
        m_lane.cancel();
        m_data = nullptr;
        forgetResults();
        announce();
    });
}

void Survey::cancel() {
    if (!busy()) return;
    m_lane.cancel();
    announce();
}

void Survey::begin(const RunSettings& settings, Runs runs) {
    if (!m_session->run()) return;
    m_data = m_session->run()->data;
    m_settings = settings;
    forgetResults();
    m_lane.cancel();
    if (!m_data->empty()) m_lane.start([data = m_data, runs = std::move(runs)](Job& job) { runs(*data, job); });
    announce();
}

void Survey::announce() {
    Q_EMIT activityChanged();
    Q_EMIT changed();
}

} // namespace lloyd
