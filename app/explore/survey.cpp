#include "app/explore/survey.h"

#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {

Survey::Survey(Document& document)
    : m_document(&document),
      m_lane(document.engine().worker(), Priority::Survey, [this](const std::exception_ptr& failure) {
          m_document->engine().report(failure);
          announce();
      }) {
    document.watch(*this);
    connect(&document.playback(), &Playback::runReplaced, this, [this] {
        if (!m_subject || m_subject == m_document->run()->subject) return;
        m_lane.cancel();
        m_subject = nullptr;
        forgetResults();
        announce();
    });
}

bool Survey::accepts(const Method& method) const {
    return &method == &kMeans();
}

void Survey::cancel() {
    if (!busy()) return;
    m_lane.cancel();
    announce();
}

void Survey::begin(const RunSettings& settings, Runs runs) {
    if (!m_document->run() || !accepts(settings.method())) return;
    m_subject = m_document->run()->subject;
    m_settings = settings;
    forgetResults();
    m_lane.cancel();
    if (!m_subject->empty())
        m_lane.start([subject = m_subject, runs = std::move(runs)](Job& job) { runs(*subject, job); });
    announce();
}

void Survey::announce() {
    Q_EMIT activityChanged();
    Q_EMIT changed();
}

RunSettings withStarts(RunSettings settings, int starts) {
    useStarts(settings, starts);
    settings.sizedEffort = false;
    return settings;
}

} // namespace lloyd
