#include "app/session/k_survey.h"

#include <algorithm>

namespace lloyd {

void KSurvey::start(int fromK, int toK, int starts) {
    RunSettings common = session().settings();
    common.seeding = Seeding::KMeansPlusPlus;
    common.restarts = starts;
    common.image.automaticEffort = false;
    m_fromK = fromK;
    m_count = toK - fromK + 1;
    begin(common, [this, common, fromK, toK](const Data& data, Job& job) {
        sweep(data.points(), Plan{common.options()}, fromK, toK, job.pacer, [&](const Sweep& part) {
            job.reply([this, part] {
                m_result = part;
                Q_EMIT changed();
            });
        });
        job.reply([this] { m_finished = true; });
    });
}

void KSurvey::open(int k) {
    RunSettings chosen = settings();
    chosen.k = k;
    session().runWith(chosen);
}

std::optional<Activity> KSurvey::activity() const {
    if (!busy()) return std::nullopt;
    const int done = static_cast<int>(m_result.entries.size());
    return Activity{QString("Trying k = %1").arg(m_fromK + std::min(done, m_count - 1)),
                    static_cast<double>(done) / m_count};
}

void KSurvey::forgetResults() {
    m_result = {};
    m_finished = false;
}

} // namespace lloyd
