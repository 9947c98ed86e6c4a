#pragma once

#include "app/images/indexed_image.h"
#include "app/quantize/settings.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Records that entry `from`, with all that were merged into it, is merged into entry `to`.
void mergeEntries(FinishSettings& settings, Argb from, Argb to);

/// Returns, for each entry, the index of the entry that shows its pixels: its own, unless it is merged. A merge applies
/// only if the palette has both entries, and the one that takes the pixels stays.
std::vector<int> mergeTargets(std::span<const Argb> palette, const FinishSettings& settings);

/// Returns the colours whose entries are their own `targets`.
std::vector<Argb> withoutMerged(std::span<const Argb> colors, std::span<const int> targets);

/// Gives the pixels of merged entries to their `targets`, and drops those entries.
void applyMerges(IndexedImage& image, std::span<const int> targets, Pacer& pacer);

} // namespace lloyd
