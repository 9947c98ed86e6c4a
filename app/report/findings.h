#pragma once

#include "app/portrait/portrait.h"
#include "app/report/table_result.h"

namespace lloyd {

/// A cluster, or the noise, as a reader meets it.
struct GroupHeading {
    QString number; ///< Empty for noise.
    QString name;   ///< The user's, or else a suggested one, or else "Cluster 3".
    bool suggested = false;
    Argb color = 0;
    double rows = 0;

    QString title() const { return number.isEmpty() ? name : number + " · " + name; }
};

/// What a pass over a result's rows finds.
struct Findings {
    Partition partition;
    Portrait portrait;
    std::vector<GroupHeading> headings = {}; ///< One for each of the portrait's groups.

    /// Whether the portrait has figures for a group, which it has not for an empty or a too small one.
    bool describes(std::size_t group) const { return portrait.sizes[group] > 0; }

    /// The described groups in order, or the largest of them if there are over `most`.
    std::vector<std::size_t> largest(std::size_t most) const;
};

/// For `leastRows`, see `portraitOf`. Call on the subject's thread.
Findings findingsOf(const TableResult& result, std::size_t leastRows, Pacer& pacer);

} // namespace lloyd
