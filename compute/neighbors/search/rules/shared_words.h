#pragma once

#include "compute/core/portable.h"

#include <cstdint>

// Access, on either backend, to a word that other threads may be changing. It orders no other memory.

namespace lloyd {

template <typename T>
LLOYD_PORTABLE T readShared(const T* word) {
#ifdef __CUDA_ARCH__
    return *static_cast<const volatile T*>(word);
#else
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#endif
}

template <typename T>
LLOYD_PORTABLE void writeShared(T* word, T value) {
#ifdef __CUDA_ARCH__
    *static_cast<volatile T*>(word) = value;
#else
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
#endif
}

LLOYD_PORTABLE inline void lowerShared(std::uint64_t* word, std::uint64_t value) {
    std::uint64_t seen = readShared(word);
#ifdef __CUDA_ARCH__
    if (value < seen) atomicMin(reinterpret_cast<unsigned long long*>(word), static_cast<unsigned long long>(value));
#else
    while (value < seen && !__atomic_compare_exchange_n(word, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
#endif
}

} // namespace lloyd
