#pragma once

#include "app/subjects/subject.h"
#include "compute/validation/stability.h"
#include "compute/validation/structure.h"

namespace lloyd {

/// How far the clusters of a finished run can be trusted.
struct Soundness {
    std::size_t rows = 0;
    Stability stability = {};
    /// Neither is measured where a map was clustered, since a map can tear one cloud into pieces.
    std::optional<Structure> structure = {};

    /// A plain sentence or two on whether the data has real clusters.
    QString verdict() const;

    /// Whether the verdict is one that the user should be warned of.
    bool doubtful() const { return !structure || structure->verdict != Structure::Verdict::Clustered; }

    /// Sentences that say what was sampled, and what the scores mean.
    QString method() const;

    /// "0.93 stable", "0.71 loose", "0.42 unstable", or a dash.
    QString scoreText(int cluster) const;
};

/// `settings` must hold the values that the method chose: see `RunSummary::resolved`. Call on the subject's thread.
Soundness soundnessOf(const Subject& subject, const Partition& partition, const Settings& settings, Pacer& pacer);

} // namespace lloyd
