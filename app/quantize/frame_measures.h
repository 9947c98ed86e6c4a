#pragma once

#include "app/images/animation.h"
#include "compute/core/pacer.h"

// These measure a quantized animation over all its frames, which count alike whatever their delays.

namespace lloyd {

double psnrOfFrames(const Animation& colors, const Animation& labels, std::span<const Argb> palette, Pacer& pacer);

std::vector<double> pixelCountsOfFrames(const Animation& labels, std::size_t entries, Pacer& pacer);

} // namespace lloyd
