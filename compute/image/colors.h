#pragma once

#include "compute/core/labels.h"
#include "compute/data/points_info.h"

namespace lloyd {

/// The colour that each of an image's centroids (or points) stands for.
std::vector<Argb> colorsOf(std::span<const float> centroids, const PointsInfo& info);

/// Where each colour lies among an image's points. For an opaque image, one that is not opaque lies out of reach.
std::vector<float> pointsOf(std::span<const Argb> colors, const PointsInfo& info);

/// What an image's columns are called: "red", "green", "blue" or "L", "a", "b", and perhaps "alpha".
std::vector<std::string> channelNames(const PointsInfo& info);

/// The peak signal-to-noise ratio in dB of the image `palette[labels]` against `original`, over red, green and blue
/// (premultiplied), and the alpha of pixels that are not opaque. Infinite where they are the same.
double psnr(Pixels original, const Labels& labels, std::span<const Argb> palette, Pacer& pacer);

} // namespace lloyd
