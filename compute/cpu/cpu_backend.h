#pragma once

#include "compute/backend/backend.h"

namespace lloyd::cpu {

/// The backend that uses this machine's cores and vector units.
std::unique_ptr<Backend> makeBackend();

} // namespace lloyd::cpu
