#pragma once

#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Reads an image file, recognised by its content. Throws an `Error` that names the file and the cause.
LoadedImage readImage(const QString& path, Pacer& pacer, const ImageReading& reading = {});

/// The same for a file's bytes that were pasted or dropped.
LoadedImage readPastedImage(const QByteArray& file, Pacer& pacer, const ImageReading& reading = {});

/// Brings an image that came another way, such as the clipboard, into the same form.
LoadedImage adoptImage(const QImage& image);

} // namespace lloyd
