#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <type_traits>

namespace lloyd {

/// Asks for huge pages for a large block that is not yet written, which makes it quicker to fill and to free.
void preferHugePages(void* memory, std::size_t bytes);

/// Uninitialised host memory on a cache-line boundary, in huge pages where it is large. Release with `std::free`.
void* allocateAligned(std::size_t bytes);

/// Returns zeroed host memory with no special alignment. The pages of a large block cost nothing until first used.
void* allocateZeros(std::size_t bytes);

/// Faults in the huge pages of `memory` on all threads. The OS takes longer to clear a new page than a copy takes to
/// fill it, and one chunk of a copy spans too few pages to share that work among the threads.
void faultIn(void* memory, std::size_t bytes);

/// A large uninitialised array. Unlike a vector it is not cleared first, so the threads that fill it also fault it in.
template <typename T>
    requires std::is_trivially_copyable_v<T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t count) : m_data(static_cast<T*>(allocateAligned(count * sizeof(T)))), m_size(count) {}

    static Buffer zeros(std::size_t count) {
        Buffer buffer;
        buffer.m_data.reset(static_cast<T*>(allocateZeros(count * sizeof(T))));
        buffer.m_size = count;
        return buffer;
    }

    T* data() { return m_data.get(); }
    const T* data() const { return m_data.get(); }
    std::size_t size() const { return m_data ? m_size : 0; }
    T* begin() { return data(); }
    T* end() { return data() + size(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }

private:
    struct Free {
        void operator()(T* memory) const noexcept { std::free(memory); }
    };
    std::unique_ptr<T, Free> m_data;
    std::size_t m_size = 0;
};

} // namespace lloyd
