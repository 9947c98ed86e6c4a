#pragma once

#include "compute/cuda/point_store.h"

namespace lloyd::cuda {

/// Uploads the pixels and finds their distinct colours on the device. Where there is no room for that, the host finds
/// them.
PointStore storeImage(Context& context, Pixels pixels, ColorSpace space, Pacer& pacer);

} // namespace lloyd::cuda
