#pragma once

#include "app/formats/images/image_reader.h"

namespace lloyd {

/// `size` shrunk, with its proportions, until it fits in `box`. It is never enlarged, and an empty box sets no limit.
QSize fittedSize(QSize size, QSize box);

/// The image at `fittedSize`. Each pixel is the exact mean of the area that it covers, with colours weighted by their
/// alpha, so flat areas keep their colour and edges get no fringe. The resolution falls with the pixels, so
/// the size in print stays.
LoadedImage downscaled(const LoadedImage& source, QSize box, Pacer& pacer);

} // namespace lloyd
