#pragma once

#include <QStringList>

// What the suffix of an output's name promises. A name is checked before any work is done for it.

namespace lloyd {

/// A quantized image goes by `imageFormatOf`, which knows its formats.
enum class OutputKind {
    Numbers, ///< Labels, centroids, blobs, distances or neighbours.
    Rows,    ///< A table's own rows, with their clusters.
    Palette,
    Scene,
    Trace,
    Folder,
};

/// The suffixes of the formats that it can be written in, the usual one first.
QStringList suffixesOf(OutputKind kind);

/// A sentence for the user if `path` ends in the suffix of a known format that is not among `suffixes`, and otherwise
/// an empty string. A name that promises nothing, such as "labels.dat" or "/dev/stdout", suits any output, and ".txt"
/// any text. No `suffixes` stands for a folder.
QString suffixRefusal(const QString& path, const QStringList& suffixes);

} // namespace lloyd
