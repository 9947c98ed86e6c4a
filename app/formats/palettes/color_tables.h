#pragma once

#include "compute/core/pixels.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace lloyd {

// These functions read and write the colour tables of indexed-colour editors. Writers pad such a table to 16 or 256
// entries, so a reader returns each colour once. `path` is for the `Error` that a damaged file throws.

/// Paint Shop Pro's text format. A colour that is not opaque has its alpha as a fourth number, as in Aseprite.
///@{
QByteArray encodeJasc(std::span<const Argb> palette);
std::vector<Argb> decodeJasc(const QStringList& lines, const QString& path);
///@}

/// Photoshop's colour table, which has no signature. It holds 256 colours, of which one may be clear.
///@{
bool hasSizeOfAct(const QByteArray& bytes);
QByteArray encodeAct(std::span<const Argb> palette);
std::vector<Argb> decodeAct(const QByteArray& bytes);
///@}

/// Microsoft's format, which shares the suffix .pal with JASC's.
///@{
bool isRiffPalette(const QByteArray& bytes);
std::vector<Argb> decodeRiffPalette(const QByteArray& bytes, const QString& path);
///@}

/// Returns the visible colours of a strip or a sheet of swatches, in sRGB and in reading order. Returns nothing if the
/// bytes are not an image.
std::optional<std::vector<Argb>> decodeSwatchImage(const QByteArray& bytes, const QString& path);

} // namespace lloyd
