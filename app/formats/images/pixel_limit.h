#pragma once

#include "compute/core/pixels.h"

#include <utility>

namespace lloyd {

/// While it lives, the calling thread refuses to decode an image of more pixels, as soon as its header is read.
class PixelLimit {
public:
    explicit PixelLimit(std::size_t pixels) : m_before(std::exchange(value(), pixels)) {}
    ~PixelLimit() { value() = m_before; }
    PixelLimit(const PixelLimit&) = delete;
    PixelLimit& operator=(const PixelLimit&) = delete;

    static std::size_t current() { return value(); }

private:
    static std::size_t& value() {
        thread_local std::size_t pixels = maxPixels;
        return pixels;
    }

    std::size_t m_before;
};

} // namespace lloyd
