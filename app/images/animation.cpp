#include "app/images/animation.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <algorithm>
#include <cstring>

namespace lloyd {

Animation::Animation(QSize size, std::size_t bytesPerPixel, std::uint32_t plays)
    : m_size(size),
      m_bytesPerPixel(bytesPerPixel),
      m_rowBytes(bytesPerPixel * size.width()),
      m_timing{.plays = plays} {}

void Animation::append(const void* pixels, double delay) {
    const auto* given = static_cast<const std::uint8_t*>(pixels);
    Frame frame{m_frames.empty() ? std::vector<std::uint8_t*>(m_size.height()) : m_frames.back().rows, nullptr};
    std::vector<std::size_t> changed;
    for (std::size_t y = 0; y < frame.rows.size(); ++y)
        if (!frame.rows[y] || std::memcmp(frame.rows[y], given + y * m_rowBytes, m_rowBytes) != 0) changed.push_back(y);

    reserveMemory(changed.size() * m_rowBytes + std::span(frame.rows).size_bytes());
    frame.changedRows = std::make_unique_for_overwrite<std::uint8_t[]>(changed.size() * m_rowBytes);
    for (std::uint8_t* next = frame.changedRows.get(); const std::size_t y : changed) {
        frame.rows[y] = next;
        next = std::copy_n(given + y * m_rowBytes, m_rowBytes, next);
    }
    m_frames.push_back(std::move(frame));
    m_timing.delays.push_back(delay);
}

void Animation::copyFrame(std::size_t frame, void* pixels) const {
    auto* next = static_cast<std::uint8_t*>(pixels);
    for (const std::uint8_t* row : m_frames[frame].rows) next = std::copy_n(row, m_rowBytes, next);
}

/// How much the frames take is known only once they are compared, so free memory is checked as they grow.
void Animation::reserveMemory(std::size_t bytes) {
    constexpr std::size_t step = 128 << 20;
    if (bytes > m_knownFreeBytes) {
        m_knownFreeBytes = m_frames.empty() ? bytes : bytes + step;
        requireHostMemory(static_cast<double>(m_knownFreeBytes),
                          "the animation, after " + counted(m_frames.size(), "frame"));
    }
    m_knownFreeBytes -= bytes;
}

} // namespace lloyd
