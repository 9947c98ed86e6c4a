#pragma once

#include "compute/core/pacer.h"
#include "compute/dither/rules/diffusion_rule.h"

namespace lloyd::cuda {

class Context;

/// Copies the arrays of `host` to the device, settles every pixel there, and copies the labels back. Returns false,
/// with nothing changed, if the device has no room or the image is too narrow to gain from it.
bool tryToDiffuse(Context& context, const DiffusionRule& host, std::size_t entries, Pacer& pacer);

} // namespace lloyd::cuda
