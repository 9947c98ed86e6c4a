#pragma once

#include "app/formats/images/image_reader.h"

#include <optional>

namespace lloyd::bench {

/// Returns `given` stretched to `size` or, without it, a generated image with the traits of a photo that matter to
/// clustering: smooth regions, more range in brightness than in hue, and grain.
LoadedImage photoOfSize(const std::optional<LoadedImage>& given, QSize size, std::uint64_t seed, Pacer& pacer);

} // namespace lloyd::bench
