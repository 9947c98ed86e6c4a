#pragma once

#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Reads an image file, recognised by its content. Throws an `Error` that names the file and the cause.
LoadedImage readImage(const QString& path, Pacer& pacer, const ImageReading& reading = {});

/// Reads the bytes of an image file that were pasted or dropped. Of an animation it reads the first frame, since
/// a scene stores a pasted image as one picture.
LoadedImage readPastedImage(const QByteArray& file, Pacer& pacer, const ImageReading& reading = {});

/// Converts a `QImage`, such as one from the clipboard, to a `LoadedImage`.
LoadedImage adoptImage(const QImage& image);

} // namespace lloyd
