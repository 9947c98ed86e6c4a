#include "app/explore/k_survey.h"

#include "compute/methods/kmeans/kmeans.h"

#include <algorithm>

namespace lloyd {

void KSurvey::start(int fromK, int toK, int starts) {
    constexpr int usualStarts = 3;
    RunSettings common = withStarts(document().settings(), starts > 0 ? starts : usualStarts);
    common.set("init", static_cast<int>(Seeding::KMeansPlusPlus));
    common.sizedEffort = starts == 0 && document().run() && document().run()->subject->tableFile();
    common.suggestedK = false;
    common.image.automaticEffort = false;
    m_fromK = fromK;
    m_count = toK - fromK + 1;
    begin(common, [this, common, fromK, toK](const Subject& subject, Job& job) {
        const auto show = [&](const Sweep& part) {
            job.reply([this, part] {
                m_result = part;
                Q_EMIT changed();
            });
        };
        sweep(subject.points(), planOf(common), fromK, toK, job.pacer, show, [&](Plan& plan) {
            RunSettings each = common;
            each.setK(plan.k);
            plan = planOf(each.sizedFor(subject.info));
        });
        job.reply([this] { m_finished = true; });
    });
}

void KSurvey::open(int k) {
    RunSettings chosen = settings();
    chosen.setK(k);
    document().runWith(subject() ? chosen.sizedFor(subject()->info) : chosen);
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
