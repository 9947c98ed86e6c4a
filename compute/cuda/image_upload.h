#pragma once

#include "compute/cuda/point_store.h"

namespace lloyd::cuda {

/// Uploads the pixels and finds their distinct colours on the device. Where there is no room for that, the host finds
/// them.
PointStore storeImage(Context& context, Pixels pixels, ColorSpace space, Pacer& pacer);

/// Calls `Context::forRanges` for a kernel with one or two scattered accesses for each of `count` pixels or colours.
void forPixels(const Context& context, std::size_t count, Pacer& pacer, const std::function<void(RowRange)>& launch);

} // namespace lloyd::cuda
