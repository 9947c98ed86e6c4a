#include "compute/core/pacer.h"

namespace lloyd {

void Pacer::poll() {
    if (!m_callback) return;
    const auto before = Clock::now();
    const bool goOn = m_callback(m_progress);
    m_origin += Clock::now() - before;
    if (!goOn) throw Cancelled();
}

void Pacer::report(Phase phase, double fraction) {
    m_progress.phase = phase;
    m_progress.fraction = fraction;
    poll();
}

void Pacer::reportIteration(int iteration) {
    m_progress.iteration = iteration;
    report(Phase::Iterations);
}

void Pacer::beginStart(int start) {
    m_progress.start = start;
    m_progress.iteration = 0;
}

double Pacer::milliseconds() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - m_origin).count();
}

} // namespace lloyd
