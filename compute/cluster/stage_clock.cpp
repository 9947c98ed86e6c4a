#include "compute/cluster/stage_clock.h"

#include <algorithm>

namespace lloyd {

void StageClock::begin(const char* name) {
    endStage();
    const auto known = std::ranges::find(m_stages, std::string_view(name), &Stage::name);
    m_current = known - m_stages.begin();
    if (known == m_stages.end()) m_stages.push_back({name});
    m_pacer->setStage(name);
    m_pacer->report(Phase::Iterations);
}

void StageClock::finish(const Points& points, RunSummary& summary) {
    endStage();
    m_pacer->setStage(nullptr);
    summary.stages = m_stages;
    summary.timings = points.loadTimings();
    for (const Stage& stage : m_stages) summary.timings.iterations += stage.milliseconds;
}

void StageClock::endStage() {
    const double elapsed = m_watch.lap();
    if (m_current) m_stages[*m_current].milliseconds += elapsed;
    m_current.reset();
}

} // namespace lloyd
