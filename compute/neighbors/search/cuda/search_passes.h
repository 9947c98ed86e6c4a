#pragma once

#include "compute/cuda/context.h"
#include "compute/neighbors/search/rules/search_passes.h"

namespace lloyd::cuda {

/// `context` must outlive the result.
std::unique_ptr<SearchPasses> makeSearchPasses(Context& context);

} // namespace lloyd::cuda
