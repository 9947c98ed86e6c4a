#pragma once

#include "compute/core/portable.h"

// Error diffusion settles a pixel after its left neighbour and the three pixels above it. Each of those has a smaller
// step, x + 2y, so all the pixels of one step can be settled at once. A tile is a band of rows over a run of steps: a
// parallelogram. It needs only the tiles before it in its own band, and those up to its own steps in the band above.

namespace lloyd {

struct SkewedTile {
    std::size_t top, bottom;        ///< Its rows, without `bottom`.
    std::size_t firstStep, endStep; ///< Its values of x + 2y, without `endStep`. Some may lie outside the image.
};

/// Cuts an image into tiles, and groups them into fronts. The tiles of a front do not depend on each other, but on
/// those of earlier fronts. The size of a tile has no effect on the result.
struct Wavefront {
    std::size_t width, height;
    std::size_t tileRows, tileSteps;

    LLOYD_PORTABLE std::size_t bands() const { return divideUp(height, tileRows); }
    std::size_t fronts() const { return bands() - 1 + divideUp(width + 2 * (height - 1), tileSteps); }

    /// How many tiles a front has: at least one, though a tile may have no pixels.
    std::size_t tilesIn(std::size_t front) const {
        const std::size_t begun = divideUp((front + 1) * tileSteps, tileSteps + 2 * tileRows);
        return (begun < bands() ? begun : bands()) - firstBand(front);
    }

    LLOYD_PORTABLE SkewedTile tile(std::size_t front, std::size_t index) const {
        const std::size_t band = firstBand(front) + index, top = band * tileRows, step = (front - band) * tileSteps;
        return {top, top + tileRows < height ? top + tileRows : height, step, step + tileSteps};
    }

    /// All the bands above this one were finished by earlier fronts.
    LLOYD_PORTABLE std::size_t firstBand(std::size_t front) const {
        const std::size_t reached = front * tileSteps, bandSteps = width + 2 * tileRows;
        return reached > bandSteps ? (reached - bandSteps) / (tileSteps + 2 * tileRows) : 0;
    }
};

} // namespace lloyd
