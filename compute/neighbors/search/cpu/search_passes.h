#pragma once

#include "compute/neighbors/search/rules/search_passes.h"

namespace lloyd::cpu {

std::unique_ptr<SearchPasses> makeSearchPasses();

} // namespace lloyd::cpu
