#include "app/explore/k_survey.h"

#include "compute/methods/gmm/gmm.h"
#include "compute/methods/kmeans/kmeans.h"

#include <algorithm>

namespace lloyd {

bool KSurvey::accepts(const Method& method) const {
    return &method == &kMeans() || &method == &gaussianMixture();
}

void KSurvey::start(int fromK, int toK, int starts) {
    const int usualStarts = &document().settings().method() == &kMeans() ? 3 : 0;
    RunSettings common = withStarts(document().settings(), starts > 0 ? starts : usualStarts);
    common.set("init", Settings(common.method())["init"]);
    common.sizedEffort = starts == 0 && document().run() && document().run()->subject->tableFile();
    common.suggestedK = false;
    common.image.automaticEffort = false;
    m_fromK = fromK;
    m_count = toK - fromK + 1;
    begin(common, [this, common, fromK, toK](const Subject& subject, Job& job) {
        if (&common.method() == &kMeans())
            sweepKMeans(subject, common, fromK, toK, job);
        else
            sweepMixtures(subject, common, fromK, toK, job);
        job.reply([this] { m_finished = true; });
    });
}

void KSurvey::sweepKMeans(const Subject& subject, const RunSettings& common, int fromK, int toK, Job& job) {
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
}

void KSurvey::sweepMixtures(const Subject& subject, RunSettings common, int fromK, int toK, Job& job) {
    BicSweep part;
    for (int k = fromK; k <= toK; ++k) {
        common.setK(k);
        if (!part.add(subject.points(), mixtureOptionsOf(common), job.pacer)) return;
        job.reply([this, part] {
            m_mixtures = part;
            Q_EMIT changed();
        });
    }
}

bool KSurvey::isStale() const {
    const RunSettings now = document().settings();
    return &now.method() != &settings().method() || now["covariance"] != settings()["covariance"];
}

bool KSurvey::isOfMixtures() const {
    return &settings().method() == &gaussianMixture();
}

void KSurvey::open(int k) {
    RunSettings chosen = settings();
    chosen.setK(k);
    document().runWith(subject() ? chosen.sizedFor(subject()->info) : chosen);
}

std::optional<Activity> KSurvey::activity() const {
    if (!busy()) return std::nullopt;
    return Activity{QString("Trying k = %1").arg(m_fromK + std::min(done(), m_count - 1)),
                    static_cast<double>(done()) / m_count};
}

void KSurvey::forgetResults() {
    m_result = {};
    m_mixtures = {};
    m_finished = false;
}

} // namespace lloyd
