#pragma once

#include "app/formats/images/image_format.h"

namespace lloyd {

/// This is `ImageFormat::decodeAnimation` for PNG. libpng knows no animation, so each frame is handed to it as a PNG of
/// its own.
std::optional<LoadedImage> decodeApng(QIODevice& device, const ImageReading& reading, Pacer& pacer);

} // namespace lloyd
