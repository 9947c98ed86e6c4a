#pragma once

#include "compute/core/timeline.h"

namespace lloyd::cli {

/// Fills a timeline's host lane from what a command says it is doing: activities such as "Reading", and within them
/// the engine's phases. Each lasts until the next begins. An empty name gets no span.
class HostPhases {
public:
    /// `timeline` must outlive this.
    explicit HostPhases(Timeline& timeline) : m_timeline(timeline) {}

    /// Begins an activity, and ends the current phase.
    void beginActivity(std::string name);

    /// Does nothing if that phase is under way.
    void beginPhase(std::string name);

    const std::string& phase() const { return m_phase.name; }

private:
    void replace(Span& open, std::string name);

    Timeline& m_timeline;
    Span m_activity, m_phase;
};

} // namespace lloyd::cli
