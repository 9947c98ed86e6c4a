#pragma once

#include "app/trace/artwork.h"
#include "app/trace/borders.h"

namespace lloyd {

/// The limits of a tracing: its number of shapes, and the length of their borders in pixels.
inline constexpr std::size_t mostTracedShapes = 1'000'000, longestTracedBorders = 30'000'000;

/// An image as one shape for each region. Each border is fitted once, and the shapes on both sides use that curve.
class Tracing {
public:
    /// Throws `TooDetailed` with advice, before it fits any curve, if the image is beyond the limits.
    Tracing(const Artwork& artwork, Pacer& pacer);

    const std::vector<Border>& borders() const { return m_borders; }
    std::uint32_t shapeCount() const { return static_cast<std::uint32_t>(m_labels.size()); }
    int labelOf(std::uint32_t shape) const { return m_labels[shape]; }

    /// Returns the closed outlines of a shape. Those of its holes run the other way round.
    std::vector<Outline> outlinesOf(std::uint32_t shape) const;

    /// Returns the closed outlines around all the shapes for which `isInside` is true.
    std::vector<Outline> outlinesAround(const std::function<bool(std::uint32_t)>& isInside) const;

private:
    /// A border, directed so that a certain shape is on its left.
    struct Side {
        std::uint32_t start; ///< A junction.
        std::uint32_t border;
        bool isReversed;

        auto operator<=>(const Side&) const = default;
    };

    std::vector<Outline> link(std::vector<Side> sides) const;

    std::vector<Border> m_borders;
    std::vector<std::uint8_t> m_labels;
    std::vector<std::vector<Side>> m_sides; ///< For each shape.
};

} // namespace lloyd
