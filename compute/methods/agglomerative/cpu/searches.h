#pragma once

#include "compute/methods/agglomerative/rules/partner_search.h"

#include <memory>

namespace lloyd::agglomerative {

// Both throw an `Error` if the host has too little memory.

std::unique_ptr<PartnerSearch> makeCpuWardSearch(const Leaves& leaves, Pacer& pacer);
std::unique_ptr<PartnerSearch> makeCpuMatrixSearch(const Leaves& leaves, bool averages, Pacer& pacer);

} // namespace lloyd::agglomerative
