#pragma once

#include "tests/gui/window_driver.h"

namespace lloyd::test {

/// Prints how long after each move of the k slider the window has painted a photo of 18 megapixels in that many
/// colours, in each colour space and with dithering. The photo is the open image stretched to that size, or else a
/// generated one. Returns whether all met the target, which only a GPU has.
bool measurePreviews(WindowDriver& driver);

} // namespace lloyd::test
