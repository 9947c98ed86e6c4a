#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

/// Replaces each entry after the first `locked` by the nearest of the image's colours that take that entry. For an
/// entry that is the mean of those colours, no other one of them gives a lower error.
void snapToOwnColors(const Points& colors, std::span<Argb> palette, int locked, Pacer& pacer);

} // namespace lloyd
