#include "app/explore/seed_survey.h"

namespace lloyd {
namespace {

RunSettings settingsOf(RunSettings common, const SeedResult& result) {
    common.set("init", static_cast<int>(result.seeding));
    common.seed = result.seed;
    common.image.automaticEffort = false; // The survey measures a single start.
    return common;
}

} // namespace

void SeedSurvey::start() {
    const RunSettings common = withStarts(document().settings(), 1);
    begin(common, [this, common](const Subject& subject, Job& job) {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            for (const Seeding method : methods) {
                SeedResult result{method, seed};
                const FrameSink keepLast = [&](const Frame& frame) { result.inertia = frame.objective; };
                const RunSettings each = settingsOf(common, result);
                result.iterations =
                    subject.run({.settings = each, .frames = keepLast}, each.image, job.pacer).summary.iterations;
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
