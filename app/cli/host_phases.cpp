#include "app/cli/host_phases.h"

namespace lloyd::cli {

void HostPhases::beginActivity(std::string name) {
    beginPhase({});
    replace(m_activity, std::move(name));
}

void HostPhases::beginPhase(std::string name) {
    if (name != m_phase.name) replace(m_phase, std::move(name));
}

void HostPhases::replace(Span& open, std::string name) {
    open.end = m_timeline.now();
    if (!open.name.empty()) m_timeline.spans.push_back(open);
    open.name = std::move(name);
    open.begin = open.end;
}

} // namespace lloyd::cli
