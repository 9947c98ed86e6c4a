#pragma once

#include "compute/core/portable.h"

#include <cstdint>
#include <cstring>

namespace lloyd {

/// Returns a float's bits, on the host or the device. Non-negative floats have the same order as their bits.
LLOYD_PORTABLE inline std::uint32_t floatBits(float value) {
    std::uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

} // namespace lloyd
