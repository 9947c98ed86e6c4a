#pragma once

#include "app/subjects/recipe.h"

#include <optional>

class QMimeData;

namespace lloyd {

/// Whether a drop or the clipboard offers a local file or an image. Fetches no image.
bool offersData(const QMimeData& mime);

/// The first local file on offer, or empty.
QString localFile(const QMimeData& mime);

enum class FileType { Image, Table, Scene };

/// Decides by the name's suffix, and for an unknown suffix by the first bytes. A table in an unsupported format counts
/// as a table, so that the table reader gives advice. Anything unrecognised counts as an image.
FileType typeOfFile(const QString& path);

/// For a file dialog: the files of one type.
QString filterOf(FileType type);

/// For a file dialog: all that can be opened, and then each kind.
QString filterOfAllKinds();

/// The image on offer.
std::optional<PastedImage> imageFrom(const QMimeData& mime);

} // namespace lloyd
