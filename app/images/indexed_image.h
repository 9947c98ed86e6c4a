#pragma once

#include "app/images/gamut.h"
#include "app/images/resolution.h"
#include "compute/core/labels.h"
#include "compute/core/pixels.h"

#include <QSize>

#include <memory>

namespace lloyd {

struct Animation;

/// The image `palette[labels]`, row after row.
struct IndexedImage {
    QSize size;
    Labels labels;
    std::vector<Argb> palette;
    std::optional<Resolution> resolution = {};
    Gamut gamut = {}; ///< It is sRGB for a format that holds no profile.
    /// The labels of all the frames, if there are several. `labels` is then the first frame.
    std::shared_ptr<const Animation> animation = {};
};

} // namespace lloyd
