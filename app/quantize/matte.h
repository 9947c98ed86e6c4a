#pragma once

#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Blends each translucent pixel onto `matte`, as a browser would over a page of that colour, and so makes it opaque.
/// Clear pixels stay clear. Without a matte it returns `source`.
LoadedImage matted(const LoadedImage& source, std::optional<Argb> matte, Pacer& pacer);

} // namespace lloyd
