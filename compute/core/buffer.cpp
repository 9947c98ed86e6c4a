#include "compute/core/buffer.h"

#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <sys/mman.h>

#include <new>

namespace lloyd {
namespace {

constexpr std::size_t hugePage = 2 << 20;

} // namespace

void* allocateAligned(std::size_t bytes) {
    constexpr std::size_t cacheLine = 64;
    const bool large = bytes >= 4 * hugePage;
    const std::size_t alignment = large ? hugePage : cacheLine;
    const std::size_t size = roundUp(bytes + 1, alignment);
    void* memory = std::aligned_alloc(alignment, size);
    if (!memory) throw std::bad_alloc();
    if (large) madvise(memory, size, MADV_HUGEPAGE); // Only advice: the memory works without it.
    return memory;
}

void faultIn(void* memory, std::size_t bytes) {
    parallelFor(bytes, hugePage, [=](std::size_t begin, std::size_t) { static_cast<std::byte*>(memory)[begin] = {}; });
}

} // namespace lloyd
