#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>

namespace lloyd {

/// A pixel's samples in the layout {Rgb, alpha}.
using Rgba = std::array<std::uint8_t, 4>;

inline constexpr Rgba opaqueBlack = {0, 0, 0, 255};

/// Fills a run of RGBA samples with `colorAt(0)`, `colorAt(1)` and so on.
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

/// Whether `narrowSample` keeps this sample exactly.
constexpr bool fitsEightBits(std::uint16_t sample) {
    return sample % 257 == 0;
}

/// The nearest 16-bit sample to a share of the full scale. Clamps, and takes NaN as 0.
inline std::uint16_t toWideSample(double share) {
    return share > 0 ? static_cast<std::uint16_t>(std::lrint(std::min(share, 1.0) * 65535)) : 0;
}

/// The value at `index` in a row of whole-byte values in the host's byte order.
template <typename T>
T nativeAt(const std::uint8_t* row, std::size_t index) {
    T value;
    std::memcpy(static_cast<void*>(&value), row + index * sizeof value, sizeof value);
    return value;
}

/// The value at `index` in a row of values of `bits` bits (up to 32) each, packed from the high end of each byte.
inline std::uint32_t packedValue(const std::uint8_t* row, std::size_t index, int bits) {
    const std::size_t end = (index + 1) * bits;
    std::uint64_t window = 0;
    for (std::size_t byte = index * bits / 8; byte * 8 < end; ++byte) window = window << 8 | row[byte];
    return (window >> (-end % 8)) & ((std::uint64_t{1} << bits) - 1);
}

} // namespace lloyd
