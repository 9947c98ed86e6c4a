#pragma once

#include "compute/core/pacer.h"
#include "compute/image/color_point.h"

#include <vector>

namespace lloyd {

inline ColorPoint operator+(ColorPoint a, ColorPoint b) {
    for (int j = 0; j < 4; ++j) a.at[j] += b.at[j];
    return a;
}

inline ColorPoint operator*(ColorPoint point, float factor) {
    for (float& value : point.at) value *= factor;
    return point;
}

inline ColorPoint operator-(ColorPoint a, ColorPoint b) {
    return a + b * -1;
}

inline float dot(ColorPoint a, ColorPoint b) {
    return (a.at[0] * b.at[0] + a.at[1] * b.at[1]) + (a.at[2] * b.at[2] + a.at[3] * b.at[3]);
}

inline float squaredLength(ColorPoint point) {
    return dot(point, point);
}

/// A palette's entries as points, each with its nearest neighbours of the same kind of alpha.
class PaletteSpace {
public:
    struct Neighbor {
        float squaredDistance;
        int entry;

        auto operator<=>(const Neighbor&) const = default;
    };

    PaletteSpace(std::span<const Argb> palette, ColorSpace space, Pacer& pacer);

    /// Takes entries that are already points, and treats them all as one kind of alpha.
    PaletteSpace(std::vector<ColorPoint> points, Pacer& pacer);

    ColorPoint point(int entry) const { return m_points[entry]; }

    /// Returns an entry's neighbours, nearest first. The list is complete for a palette of up to 256 colours.
    std::span<const Neighbor> neighbors(int entry) const { return m_neighbors[entry]; }

    /// Returns the entry nearest to `target` among `guess` and its neighbours. A closer guess makes the search shorter.
    int nearest(ColorPoint target, int guess) const {
        int best = guess;
        float least = squaredLength(target - point(guess));
        // By the triangle inequality, an entry over twice as far from the guess as the target is cannot be nearer.
        const float reach = 4 * least;
        for (const Neighbor& neighbor : neighbors(guess)) {
            if (neighbor.squaredDistance >= reach) break;
            if (const float distance = squaredLength(target - point(neighbor.entry)); distance < least) {
                least = distance;
                best = neighbor.entry;
            }
        }
        return best;
    }

private:
    void findNeighbors(const auto& isPair, Pacer& pacer);

    std::vector<ColorPoint> m_points;
    std::vector<std::vector<Neighbor>> m_neighbors;
};

} // namespace lloyd
