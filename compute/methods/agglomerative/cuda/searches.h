#pragma once

#include "compute/cuda/context.h"
#include "compute/methods/agglomerative/rules/partner_search.h"

namespace lloyd::agglomerative {

// Both return null if the device cannot spare the memory. A search may still throw `OutOfDeviceMemory` at any time.

std::unique_ptr<PartnerSearch> makeCudaWardSearch(cuda::Context& context, const Leaves& leaves, Pacer& pacer);
std::unique_ptr<PartnerSearch> makeCudaMatrixSearch(cuda::Context& context, const Leaves& leaves, bool averages,
                                                    Pacer& pacer);

} // namespace lloyd::agglomerative
