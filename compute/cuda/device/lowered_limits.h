#pragma once

#include "compute/cuda/device/device.h"

#include <string_view>

namespace lloyd::cuda {

/// Lowers the device's figures to those of a small desktop card of `capability`, such as "8.6", so that a developer can
/// test on a large card what such a card would do. Throws an `Error` for a capability that is not in the table.
void lowerLimits(DeviceInfo& device, std::string_view capability);

} // namespace lloyd::cuda
