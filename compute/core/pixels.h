#pragma once

#include <cstdint>
#include <span>

namespace lloyd {

/// 0xAARRGGBB in sRGB, not premultiplied: the layout of `QRgb`.
using Argb = std::uint32_t;

/// An image's pixels with no gaps between rows. Clustering does not need to know its shape.
using Pixels = std::span<const Argb>;

/// The colour space in which distances between colours are measured.
enum class ColorSpace { Srgb, Lab, Oklab };

constexpr std::size_t maxPixels = 500'000'000;

} // namespace lloyd
