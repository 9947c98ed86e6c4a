#pragma once

#include "app/export/vector_picture.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// Paints a picture that has its own background, scaled to fill `pixels`.
QImage rasterize(const VectorPicture& picture, QSize pixels, Pacer& pacer);

/// Returns a file in the format of `suffix`: "svg", "pdf", or otherwise PNG. A PDF's page has a point for each unit of
/// the picture, whatever `pixels` is.
QByteArray encodeFigure(const VectorPicture& picture, QSize pixels, const QString& suffix, Pacer& pacer);

} // namespace lloyd
