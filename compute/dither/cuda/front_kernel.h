#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/dither/rules/diffusion_rule.h"
#include "compute/dither/rules/wavefront.h"

namespace lloyd::cuda {

/// Settles the pixels of one front. The fronts before it must be queued on the same stream.
void settleFront(const Queue& queue, const DiffusionRule& rule, const Wavefront& wave, std::size_t front);

} // namespace lloyd::cuda
