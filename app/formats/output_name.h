#pragma once

#include <QStringList>

// Checks that an output's suffix names a format that it can be written in, before any work is done for it.

namespace lloyd {

/// The kinds of output. Quantized images are not among them, since `imageFormatOf` checks their names.
enum class OutputKind {
    Numbers, ///< Labels, centroids, blobs, distances or neighbours.
    Rows,    ///< A table's own rows, with their clusters.
    Palette,
    Scene,
    Trace,
    Report,
    Workbook,
    Folder,
};

/// Returns the suffixes of the formats that this kind of output can have, the usual one first.
QStringList suffixesOf(OutputKind kind);

/// Returns a sentence for the user if `path` ends in the suffix of a known format that is not among `suffixes`, and
/// otherwise an empty string. A name with no known suffix, such as "labels.dat" or "/dev/stdout", suits any output, and
/// ".txt" suits any text. Empty `suffixes` mean that the output is a folder.
QString suffixRefusal(const QString& path, const QStringList& suffixes);

} // namespace lloyd
