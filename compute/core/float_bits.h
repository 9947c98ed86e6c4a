#pragma once

#include "compute/core/portable.h"

#include <cstdint>
#include <cstring>

namespace lloyd {

/// `std::bit_cast` for device code too. Floats that are not negative order as their bits do.
LLOYD_PORTABLE inline std::uint32_t floatBits(float value) {
    std::uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

} // namespace lloyd
