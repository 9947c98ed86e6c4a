#pragma once

#include "compute/kmeans/clustering.h"

namespace lloyd {

struct Quantization {
    /// Its centroids, labels, sizes and inertia are those of k-means, before rounding.
    Clustering clustering;
    std::vector<Argb> palette; ///< No entry is repeated or unused.
    std::vector<double> pixelCounts;
    std::unique_ptr<Assignment> assignment; ///< Each colour's nearest entry: `pixelLabels` gives the indexed image.
};

/// Clusters the points of an image (from `Backend::loadImage`) and rounds the centroids to a palette. The last frame is
/// a Round that shows that palette. `options.start` is in the coordinates of `color_point.h`.
Quantization quantize(const Points& colors, const Options& options, Pacer& pacer, const FrameSink& frames = {});

/// The colour that each of an image's centroids (or points) stands for.
std::vector<Argb> colorsOf(std::span<const float> centroids, const PointsInfo& info);

/// The peak signal-to-noise ratio in dB of the image `palette[labels]` against `original`, over red, green and blue
/// (premultiplied) and, if any pixel is not opaque, alpha. Infinite where they are the same.
double psnr(Pixels original, const Labels& labels, std::span<const Argb> palette, Pacer& pacer);

} // namespace lloyd
