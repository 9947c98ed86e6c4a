#pragma once

#include "compute/backend/backend.h"

#include <optional>

namespace lloyd {

/// A suggested number of clusters for a table, with the evidence for it.
struct SuggestedK {
    int k = 1;
    std::optional<double> silhouette = {}; ///< Empty if there are too few distinct rows to score a clustering.
    int greatestTried = 0;
    std::size_t sampleRows = 0; ///< 0 where all rows were used.
    std::size_t columns = 0;

    /// Tells the user how sure the suggestion is, and what it rests on.
    std::string sentence() const;
};

/// Finds the k with the highest mean silhouette, in a time that does not grow with the rows. It tries each k up to
/// 12 and some up to 64, on a sample where the table is large. The result depends on the table alone.
/// With `byCosine`, the table must be made of `unitRows`.
SuggestedK suggestK(const std::shared_ptr<const Dataset>& table, Backend& backend, Pacer& pacer, bool byCosine = false);

} // namespace lloyd
