#pragma once

#include "compute/core/pixels.h"

#include <vector>

namespace lloyd {

class BackendLabels;

/// One axis of a picture: a point's position on it, in pixels, is `offset` plus the sum of its coordinates (in the
/// user's units) times `weights`. Pixel i covers [i, i + 1).
struct PictureAxis {
    std::vector<double> weights;
    double offset = 0;
};

/// A scatter plot for `Points::draw`. Each point falls in one pixel, which takes the mean colour of its points and is
/// more opaque the more it has.
struct PictureRequest {
    int width = 0;
    int height = 0;
    PictureAxis x, y;
    /// Chooses each point's colour from `palette`. Without it every point takes `palette[0]`; or, with an empty palette
    /// and the points of an image, its own colour.
    const BackendLabels* labels = nullptr;
    std::vector<Argb> palette = {};
    std::size_t step = 1; ///< Draws every step-th point, for a quick preview.

    /// Points whose label differs in `before` take `highlight`, and outweigh the others in their pixel.
    const BackendLabels* before = nullptr;
    Argb highlight = 0;

    /// If not empty, these are the centres of the clusters of `labels`, and `palette` is a ramp: a point's colour shows
    /// its squared distance to its centre, from 0 up to `rampEnd`. Both are in the engine's units.
    std::vector<float> rampCenters = {};
    float rampEnd = 1;
};

} // namespace lloyd
