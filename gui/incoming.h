#pragma once

#include "app/session/data.h"

#include <optional>

class QMimeData;

namespace lloyd {

/// Whether a drop or the clipboard offers a local file or an image. Fetches no image.
bool offersData(const QMimeData& mime);

/// The first local file on offer, or empty.
QString localFile(const QMimeData& mime);

/// Both go by the ending of the name. What is no table is taken for an image.
bool isScene(const QString& path);
DataRecipe recipeOfFile(const QString& path);

/// The patterns for a file dialog: "*.csv *.tsv ...".
QString tableFilePatterns();

/// The first local file on offer, or else the image.
std::optional<DataRecipe> recipeFrom(const QMimeData& mime);

} // namespace lloyd
