#pragma once

#include "compute/core/pixels.h"

#include <QByteArray>
#include <QString>

#include <vector>

// These functions read and write Adobe Swatch Exchange files.

namespace lloyd {

struct Swatch {
    Argb color;
    QString name;
};

bool isAse(const QByteArray& bytes);

QByteArray encodeAse(std::span<const Swatch> swatches);

/// Returns the swatches of all groups, in sRGB. The file names no profile, so CMYK is converted by the plain formula.
/// `path` is for the `Error` that a damaged file throws.
std::vector<Swatch> decodeAse(const QByteArray& bytes, const QString& path);

} // namespace lloyd
