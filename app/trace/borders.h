#pragma once

#include "app/trace/outline.h"
#include "app/trace/regions.h"

#include <array>
#include <string>

namespace lloyd {

/// The border between two regions, from one junction to the next. It runs between the pixels, from corner to corner.
struct Border {
    static constexpr std::uint32_t noJunction = UINT32_MAX;

    std::uint32_t left = 0, right = 0;                ///< The regions on its sides.
    std::uint32_t from = noJunction, to = noJunction; ///< The junctions at its ends. A closed loop has none.
    QPoint start = {};
    std::u8string steps = {}; ///< One index into `directions` for each pixel of its length.
    Outline curve = {};       ///< The smooth form, once it has been fitted.

    bool isLoop() const { return from == noJunction; }
};

/// East, south, west and north.
inline constexpr std::array<QPoint, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Returns the pixel on the left of a step from `corner`. That on its right is the one on the left of `direction + 1`.
inline QPoint pixelLeftOf(QPoint corner, int direction) {
    constexpr std::array<QPoint, 4> offsets{{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}};
    return corner + offsets[direction % 4];
}

/// All the borders of an image, each once, and the corners at which three or four of them meet.
struct BorderGraph {
    std::vector<Border> borders;
    std::vector<QPoint> junctions;
};

BorderGraph findBorders(const LabelMap& map, const Regions& regions, Pacer& pacer);

} // namespace lloyd
