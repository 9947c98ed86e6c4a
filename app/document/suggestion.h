#pragma once

#include "app/runs/run.h"
#include "compute/methods/kmeans/suggested_k.h"

namespace lloyd {

/// Gives `settings` the k that was suggested for `table`, and returns a sentence that tells the user. A `newFile`
/// of many places gets HDBSCAN instead: k-means would cut the land between its hot spots into tiles.
QString takeSuggestion(RunSettings& settings, const SuggestedK& suggestion, const Subject& table, bool newFile);

} // namespace lloyd
