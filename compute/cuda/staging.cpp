#include "compute/cuda/staging.h"

#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <algorithm>
#include <cstring>

namespace lloyd::cuda {
namespace {

constexpr std::size_t slotBytes = 4 << 20;
constexpr std::size_t copyGrain = 128 << 10;

/// Even a copy that fits one slot is cut in a few pieces, so that its two halves overlap.
std::size_t pieceSize(std::size_t bytes) {
    return std::clamp(roundUp(bytes / 4, copyGrain), 8 * copyGrain, slotBytes);
}

void copyOnHost(const void* source, void* target, std::size_t bytes) {
    parallelFor(bytes, bytes <= 2 * copyGrain ? bytes : copyGrain, [=](std::size_t begin, std::size_t end) {
        std::memcpy(static_cast<std::byte*>(target) + begin, static_cast<const std::byte*>(source) + begin,
                    end - begin);
    });
}

} // namespace

Staging::Staging(cudaStream_t stream) : m_stream(stream) {
    m_memory = makePinned(m_slots.size() * slotBytes);
    for (std::size_t i = 0; i < m_slots.size(); ++i) m_slots[i] = {m_memory.get() + i * slotBytes, makeEvent()};
}

void Staging::upload(const void* host, void* device, std::size_t bytes) {
    const std::size_t piece = pieceSize(bytes);
    for (std::size_t offset = 0; offset < bytes; offset += piece) {
        const Slot& slot = m_slots[m_next++ % m_slots.size()];
        const std::size_t size = std::min(piece, bytes - offset);
        checkCuda(cudaEventSynchronize(slot.copied.get()));
        copyOnHost(static_cast<const std::byte*>(host) + offset, slot.memory, size);
        checkCuda(cudaMemcpyAsync(static_cast<std::byte*>(device) + offset, slot.memory, size, cudaMemcpyHostToDevice,
                                  m_stream));
        checkCuda(cudaEventRecord(slot.copied.get(), m_stream));
    }
}

void Staging::download(const void* device, void* host, std::size_t bytes) {
    const std::size_t piece = pieceSize(bytes);
    const std::size_t pieces = divideUp(bytes, piece);
    const auto sizeOf = [&](std::size_t index) { return std::min(piece, bytes - index * piece); };
    for (std::size_t queued = 0, done = 0; done < pieces; ++done) {
        // The stream's order keeps these behind any upload that still reads the slot.
        for (; queued < std::min(pieces, done + m_slots.size()); ++queued) {
            const Slot& slot = m_slots[queued % m_slots.size()];
            checkCuda(cudaMemcpyAsync(slot.memory, static_cast<const std::byte*>(device) + queued * piece,
                                      sizeOf(queued), cudaMemcpyDeviceToHost, m_stream));
            checkCuda(cudaEventRecord(slot.copied.get(), m_stream));
        }
        const Slot& slot = m_slots[done % m_slots.size()];
        checkCuda(cudaEventSynchronize(slot.copied.get()));
        copyOnHost(slot.memory, static_cast<std::byte*>(host) + done * piece, sizeOf(done));
    }
}

} // namespace lloyd::cuda
