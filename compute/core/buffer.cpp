#include "compute/core/buffer.h"

#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <sys/mman.h>

#include <new>

namespace lloyd {
namespace {

constexpr std::size_t hugePage = 2 << 20, leastHuge = 4 * hugePage;

} // namespace

void preferHugePages(void* memory, std::size_t bytes) {
    if (bytes >= leastHuge && std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE); // Only advice: the memory works without it.
}

void* allocateAligned(std::size_t bytes) {
    constexpr std::size_t cacheLine = 64;
    const std::size_t alignment = bytes >= leastHuge ? hugePage : cacheLine;
    const std::size_t size = roundUp(bytes + 1, alignment);
    void* memory = std::aligned_alloc(alignment, size);
    if (!memory) throw std::bad_alloc();
    preferHugePages(memory, size);
    return memory;
}

void* allocateZeros(std::size_t bytes) {
    void* memory = std::calloc(bytes + 1, 1);
    if (!memory) throw std::bad_alloc();
    preferHugePages(memory, bytes);
    return memory;
}

void faultIn(void* memory, std::size_t bytes) {
    // The memory may have got small pages whatever its size. Two threads must not both clear one huge page.
    constexpr std::size_t page = 4096;
    parallelFor(bytes, bytes >= leastHuge ? hugePage : 64 * page, [=](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += page) static_cast<std::byte*>(memory)[begin] = {};
    });
}

} // namespace lloyd
