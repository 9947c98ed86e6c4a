#pragma once

#include "compute/methods/agglomerative/rules/ward_tree.h"

#include <span>

namespace lloyd::cpu {

/// Writes the best partner of each of `slots`, on the calling thread.
void findWardPartners(const agglomerative::WardTree& tree, std::span<const std::uint32_t> slots,
                      agglomerative::Candidate* partners);

} // namespace lloyd::cpu
