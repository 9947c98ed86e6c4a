#pragma once

#include "compute/cluster/method.h"

namespace lloyd {

/// Times the stages of a method's run, and names the current one in progress reports.
class StageClock {
public:
    explicit StageClock(Pacer& pacer) : m_pacer(&pacer), m_watch(pacer) {}
    ~StageClock() { m_pacer->setStage(nullptr); }
    StageClock(const StageClock&) = delete;
    StageClock& operator=(const StageClock&) = delete;

    /// Ends the current stage and begins another. Time under a name that was used before is added to that stage.
    /// `name` must be a string literal.
    void begin(const char* name);

    /// Ends the current stage, and fills in the stages and timings of `summary`, but for the download.
    void finish(const Points& points, RunSummary& summary);

private:
    void endStage();

    Pacer* m_pacer;
    Stopwatch m_watch;
    std::vector<Stage> m_stages;
    std::optional<std::size_t> m_current;
};

} // namespace lloyd
