#pragma once

#include "app/formats/images/image_reader.h"

#include <optional>

namespace lloyd::bench {

/// `given` stretched to `size`. Without one, a generated image with what makes a photo hard or easy to cluster: smooth
/// regions, more range in brightness than in hue, and grain.
LoadedImage photoOfSize(const std::optional<LoadedImage>& given, QSize size, std::uint64_t seed, Pacer& pacer);

} // namespace lloyd::bench
