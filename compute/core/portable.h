#pragma once

#include <cstddef>

/// Marks a function that both backends run, so that its rule is written once.
#ifdef __CUDACC__
#define LLOYD_PORTABLE __host__ __device__
#else
#define LLOYD_PORTABLE
#endif

namespace lloyd {

LLOYD_PORTABLE constexpr std::size_t divideUp(std::size_t value, std::size_t step) {
    return (value + step - 1) / step;
}

LLOYD_PORTABLE constexpr std::size_t roundUp(std::size_t value, std::size_t step) {
    return divideUp(value, step) * step;
}

} // namespace lloyd
