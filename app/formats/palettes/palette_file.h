#pragma once

#include "compute/core/pixels.h"

#include <QByteArray>
#include <QStringList>

#include <vector>

namespace lloyd {

/// A kind of file that a palette can be written as.
struct PaletteFormat {
    QString name;
    QString suffix;
    QByteArray (*encode)(std::span<const Argb> palette, const QString& title) = nullptr;
};

QStringList paletteSuffixes();

/// Returns the filter for a save dialog: "GIMP palette (*.gpl);;...".
QString paletteFileFilter();

/// Returns the format that a file's suffix asks for, where .txt counts as .hex. Throws an `Error` for any other.
PaletteFormat paletteFormatOf(const QString& path);

/// `name` is the palette's title, in the formats that have one. GPL and ASE have no alpha, so the alpha is stored in
/// each swatch's name, where `readPalette` finds it again.
QByteArray encodePalette(std::span<const Argb> palette, const PaletteFormat& format, const QString& name);

/// Reads a palette file or an image of swatches, recognised by its content. Throws an `Error` that names the file and
/// the cause.
std::vector<Argb> readPalette(const QString& path);

} // namespace lloyd
