#pragma once

#include "app/portrait/soundness.h"
#include "app/report/markup.h"

namespace lloyd {

// The parts of a report that say what the clusters are. Each says so if it has no room for all clusters or columns.

/// A table of the clusters' names, sizes and stability.
Markup overviewOf(const Findings& findings, const Soundness& soundness);

/// A card for each cluster, with the columns that set it apart. `pictures` has one for each cluster, or is empty.
Markup cardsOf(const Findings& findings, const Soundness& soundness, const std::vector<QImage>& pictures);

/// Tables of the clusters' means, medians, sums and shares.
Markup profileTablesOf(const Findings& findings);

} // namespace lloyd
