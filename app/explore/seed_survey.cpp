#include "app/explore/seed_survey.h"

namespace lloyd {
namespace {

RunSettings settingsOf(RunSettings common, const SeedResult& result) {
    common.seeding = result.seeding;
    common.seed = result.seed;
    common.image.automaticEffort = false; // It is the luck of one start that is being measured.
    return common;
}

} // namespace

void SeedSurvey::start() {
    const RunSettings common = document().settings().withStarts(1);
    begin(common, [this, common](const Subject& subject, Job& job) {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            for (const Seeding method : methods) {
                SeedResult result{method, seed};
                const FrameSink keepLast = [&](const Frame& frame) { result.inertia = frame.inertia; };
                result.iterations = makeRun(subject, settingsOf(common, result), job.pacer, keepLast).iterations;
                job.reply([this, result] {
                    m_results.push_back(result);
                    Q_EMIT changed();
                });
            }
        }
    });
}

void SeedSurvey::open(const SeedResult& result) {
    document().runWith(settingsOf(settings(), result));
}

std::optional<Activity> SeedSurvey::activity() const {
    if (!busy()) return std::nullopt;
    const double tried = static_cast<double>(m_results.size()) / methods.size();
    return Activity{QString("Tried %1 of %2 seeds").arg(static_cast<int>(tried)).arg(seeds), tried / seeds};
}

} // namespace lloyd
