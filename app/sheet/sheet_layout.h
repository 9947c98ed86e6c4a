#pragma once

#include "app/images/indexed_image.h"
#include "app/sheet/sheet_page.h"
#include "compute/core/pacer.h"

namespace lloyd {

/// The key has room for this many paints.
inline constexpr int mostSheetColors = 64;

struct PaintingSheet {
    SheetPage page;
    int regions = 0, paints = 0; ///< Those that have a number. Clear regions have none.
};

/// Lays out a paint-by-numbers sheet: the outlines with their numbers, a key, and a small copy of the finished picture.
/// `paper` is upright and in millimetres. It is turned if the picture is larger that way.
PaintingSheet layOutSheet(const IndexedImage& image, Pixels original, QSizeF paper, Pacer& pacer);

} // namespace lloyd
