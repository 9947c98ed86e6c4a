#pragma once

#include "app/images/timing.h"
#include "compute/core/labels.h"
#include "compute/core/pixels.h"

#include <QSize>

#include <memory>

namespace lloyd {

/// The whole frames of an animation, as colours or as labels. A row that equals the one in the frame before shares its
/// memory, so the parts that stand still are stored once.
struct Animation {
    Animation(QSize size, std::size_t bytesPerPixel, std::uint32_t plays);

    /// Copies a frame, whose rows have no gaps. Throws an `Error` if memory is about to run out.
    void append(const void* pixels, double delay);

    QSize size() const { return m_size; }
    std::size_t frameCount() const { return m_frames.size(); }
    const Timing& timing() const { return m_timing; }

    /// Each returns one row of a frame. Use the one that suits what was appended.
    Pixels colors(std::size_t frame, int y) const {
        return {reinterpret_cast<const Argb*>(m_frames[frame].rows[y]), static_cast<std::size_t>(m_size.width())};
    }
    LabelsView labels(std::size_t frame, int y) const { return {m_frames[frame].rows[y], m_bytesPerPixel == 2}; }

    /// Whether a row differs from the frame before. All the rows of the first frame do.
    bool changes(std::size_t frame, int y) const {
        return frame == 0 || m_frames[frame].rows[y] != m_frames[frame - 1].rows[y];
    }

    void copyFrame(std::size_t frame, void* pixels) const;

private:
    struct Frame {
        std::vector<std::uint8_t*> rows;
        std::unique_ptr<std::uint8_t[]> changedRows;
    };

    void reserveMemory(std::size_t bytes);

    QSize m_size;
    std::size_t m_bytesPerPixel, m_rowBytes;
    Timing m_timing;
    std::vector<Frame> m_frames;
    std::size_t m_knownFreeBytes = 0;
};

} // namespace lloyd
