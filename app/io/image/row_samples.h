#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

namespace lloyd {

/// A pixel's samples in the layout {Rgb, alpha}.
using Rgba = std::array<std::uint8_t, 4>;

inline constexpr Rgba opaqueBlack = {0, 0, 0, 255};

/// Fills a run of that layout with `colorAt(0)`, `colorAt(1)` and so on.
void fillRgba(std::span<std::uint8_t> samples, const auto& colorAt) {
    for (std::size_t x = 0; x < samples.size() / sizeof(Rgba); ++x) {
        const Rgba color = colorAt(x);
        std::memcpy(&samples[x * sizeof color], color.data(), sizeof color);
    }
}

/// The nearest 8-bit sample to one of 16 bits.
constexpr std::uint8_t narrowSample(std::uint16_t sample) {
    return (sample + 128) / 257;
}

/// The value at `index` in a row of values of `bits` bits (up to 32) each, packed from the high end of each byte.
inline std::uint32_t packedValue(const std::uint8_t* row, std::size_t index, int bits) {
    const std::size_t end = (index + 1) * bits;
    std::uint64_t window = 0;
    for (std::size_t byte = index * bits / 8; byte * 8 < end; ++byte) window = window << 8 | row[byte];
    return (window >> (-end % 8)) & ((std::uint64_t{1} << bits) - 1);
}

} // namespace lloyd
