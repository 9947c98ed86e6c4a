#pragma once

#include "app/images/gamut.h"
#include "app/images/resolution.h"
#include "compute/core/labels.h"
#include "compute/core/pixels.h"

#include <QSize>

namespace lloyd {

/// The image `palette[labels]`, row after row.
struct IndexedImage {
    QSize size;
    Labels labels;
    std::vector<Argb> palette;
    std::optional<Resolution> resolution = {};
    Gamut gamut = {}; ///< It is sRGB for a format that holds no profile.
};

} // namespace lloyd
