#pragma once

#include "compute/core/pixels.h"

#include <QVector4D>
#include <QtGui/qrgb.h>

#include <algorithm>
#include <vector>

namespace lloyd {

/// An image of at most 256 colours, in a form that is cheap to copy and change.
struct LabelMap {
    int width = 0, height = 0;
    std::vector<std::uint8_t> labels; ///< Row after row.
    std::vector<Argb> palette;        ///< Entries may have the same colour.

    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
    Argb color(std::size_t pixel) const { return palette[labels[pixel]]; }

    /// Calls `visit` with the index of each pixel of the image in the square of this radius around (x, y).
    void forWindow(int x, int y, int radius, const auto& visit) const {
        const int left = std::max(x - radius, 0), right = std::min(x + radius, width - 1);
        for (int row = std::max(y - radius, 0); row <= std::min(y + radius, height - 1); ++row)
            for (int column = left; column <= right; ++column) visit(index(column, row));
    }
};

/// A colour as premultiplied luma and chroma, and alpha. A blend of two colours lies on the line between them. Chroma
/// has less weight, because JPEG blurs it.
using Shade = QVector4D;

inline Shade shadeOf(Argb color) {
    const auto red = static_cast<float>(qRed(color)), green = static_cast<float>(qGreen(color)),
               blue = static_cast<float>(qBlue(color)), alpha = static_cast<float>(qAlpha(color));
    const float luma = 0.3F * red + 0.59F * green + 0.11F * blue;
    return Shade(luma, 0.25F * (blue - luma), 0.3F * (red - luma), 255) * (alpha / 255);
}

/// Returns how much of `to` is in the blend of `from` and `to` that is nearest to `shade`, from 0 to 1.
inline float shareIn(Shade shade, Shade from, Shade to) {
    const Shade step = to - from;
    return std::clamp(Shade::dotProduct(shade - from, step) / std::max(step.lengthSquared(), 1e-6F), 0.0F, 1.0F);
}

} // namespace lloyd
