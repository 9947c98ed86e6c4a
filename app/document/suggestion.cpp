#include "app/document/suggestion.h"

#include "compute/methods/hdbscan/hdbscan.h"

namespace lloyd {

QString takeSuggestion(RunSettings& settings, const SuggestedK& suggestion, const Subject& table, bool newFile) {
    constexpr std::size_t leastPlaces = 1000;
    settings.setK(suggestion.k);
    const Table& file = *table.tableFile();
    const bool onlyPlaces = file.preparation.origin && file.used.size() == 2;
    if (!newFile || !onlyPlaces || table.info.rows < leastPlaces) return QString::fromStdString(suggestion.sentence());
    settings.setMethod(hdbscanMethod());
    return "HDBSCAN finds the hot spots among these places, and leaves the rest grey. To divide all of them into "
           "regions, choose k-means as the method.";
}

} // namespace lloyd
