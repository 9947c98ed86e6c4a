#pragma once

#include "compute/core/buffer.h"
#include "compute/core/parallel.h"
#include "compute/cuda/device/handles.h"
#include "compute/data/points_view.h"

#include <cstring>

namespace lloyd::cuda {

/// Uninitialised host memory, either pinned or pageable.
class HostMemory {
public:
    HostMemory() = default;
    HostMemory(std::size_t bytes, bool pinned)
        : m_pinned(pinned ? makePinned(bytes) : nullptr), m_pageable(pinned ? 0 : bytes), m_size(bytes) {}

    std::byte* data() { return m_pinned ? m_pinned.get() : m_pageable.data(); }
    const std::byte* data() const { return m_pinned ? m_pinned.get() : m_pageable.data(); }
    std::size_t size() const { return m_size; }

private:
    PinnedMemory m_pinned;
    Buffer<std::byte> m_pageable;
    std::size_t m_size = 0;
};

constexpr std::size_t hostCopyGrain = 128 << 10;

/// Copies on all threads, because one thread alone is several times slower than the PCIe bus.
inline void copyOnHost(const void* source, void* target, std::size_t bytes) {
    parallelFor(bytes, bytes <= 2 * hostCopyGrain ? bytes : hostCopyGrain, [=](std::size_t begin, std::size_t end) {
        std::memcpy(static_cast<std::byte*>(target) + begin, static_cast<const std::byte*>(source) + begin,
                    end - begin);
    });
}

/// Copies `rows` rows from `first` of each column, to columns that are `stride` apart.
inline void copyRows(const PointsView& source, std::size_t first, std::size_t rows, float* target, std::size_t stride) {
    parallelFor(source.columns, divideUp(hostCopyGrain, rows * sizeof(float)), [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j)
            copyOnHost(source.column(static_cast<int>(j)) + first, target + j * stride, rows * sizeof(float));
    });
}

} // namespace lloyd::cuda
