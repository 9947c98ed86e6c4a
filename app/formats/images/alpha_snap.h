#pragma once

#include "app/images/image_reading.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"

// Background removers leave alphas such as 254 all over the subject, and such as 1 around it. Clear, translucent and
// opaque pixels never share a palette entry, so such alphas would split the palette, and show as blotches.

namespace lloyd {

/// Finds such noise: alphas near either end that are far commoner than the image's soft edges and shadows account for.
/// A graphic that a palette can hold exactly is left alone.
AlphaReading chooseAlphaReading(Pixels pixels, Pacer& pacer);

/// Returns whether any pixel changed.
bool snapAlphas(std::span<Argb> pixels, AlphaReading limits, Pacer& pacer);

} // namespace lloyd
