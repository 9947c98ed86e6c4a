#include "compute/methods/gmm/bic_sweep.h"

#include "compute/methods/gmm/fitting.h"

#include <algorithm>

namespace lloyd {

const BicEntry* BicSweep::suggestion() const {
    return entries.empty() ? nullptr : &*std::ranges::min_element(entries, {}, &BicEntry::bic);
}

bool BicSweep::add(const Points& points, const MixtureOptions& options, Pacer& pacer) {
    gmm::checkOptions(options, points.info());
    gmm::Em em(points, options, pacer);
    const Frame last = bestFit(em, options).last;
    if (last.shown->count() < options.components) return false;
    entries.push_back({options.components, last.objective, gmm::bicOf(last, points.info())});
    return true;
}

} // namespace lloyd
