#pragma once

#include "compute/core/pixels.h"

#include <QByteArray>
#include <QString>

#include <vector>

namespace lloyd {

enum class PaletteFormat { Gpl, Ase, Hex, Css, Json, Png };

/// The format that a file's suffix asks for: .gpl, .ase, .hex (or .txt), .css, .json or .png. Throws an `Error` for
/// any other.
PaletteFormat paletteFormatOf(const QString& path);

/// `name` is the palette's title, in the formats that have one. GPL and ASE have no alpha, so that travels in each
/// swatch's name, where `readPalette` finds it again.
QByteArray encodePalette(std::span<const Argb> palette, PaletteFormat format, const QString& name);

/// Reads a GPL, ASE or hex file, recognised by its content. Throws an `Error` that names the file and the cause.
std::vector<Argb> readPalette(const QString& path);

} // namespace lloyd
