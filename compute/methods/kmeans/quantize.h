#pragma once

#include "compute/image/colors.h"
#include "compute/methods/kmeans/clustering.h"

namespace lloyd {

struct Quantization {
    /// Its centroids, labels, sizes and inertia are those of k-means, before rounding.
    Clustering clustering;
    std::vector<Argb> palette; ///< No entry is repeated, and none is unused unless it is locked.
    std::vector<double> pixelCounts;
    std::unique_ptr<Assignment> assignment; ///< Each colour's nearest entry: `pixelLabels` gives the indexed image.
};

/// A hook between k-means and rounding, which may move any centroid after the first `locked`.
using PaletteTuning = std::function<std::vector<float>(std::span<const float> centroids, int locked)>;

/// A hook after rounding, which may replace any entry after the first `locked`.
using PaletteRevision = std::function<void(std::span<Argb> palette, int locked)>;

/// Clusters the points of an image (from `Backend::loadImage`) and rounds the centroids to a palette. The last frame is
/// the one that shows that palette.
///
/// The palette starts with `fixedEntries(...)`, which count towards k and around which the others cluster.
/// `options.start` lists either all k centroids or only those others, in the user's units of `color_point.h`.
Quantization quantize(const Points& colors, const Options& options, Pacer& pacer, const FrameSink& frames = {},
                      std::span<const Argb> locked = {}, const PaletteTuning& tuning = {},
                      const PaletteRevision& revision = {});

/// Returns `locked` without repeats, followed by the clear colour if the image has clear pixels.
std::vector<Argb> fixedEntries(std::span<const Argb> locked, const PointsInfo& info);

/// Whether this is the last frame of a quantization, whose centres are the palette.
bool isFinalPalette(const Frame& frame);

} // namespace lloyd
