#pragma once

#include "app/session/data.h"

#include <optional>

class QMimeData;

namespace lloyd {

/// Whether a drop or the clipboard offers a local file or an image. Fetches no image.
bool offersData(const QMimeData& mime);

/// The first local file on offer, or else the image.
std::optional<DataRecipe> recipeFrom(const QMimeData& mime);

} // namespace lloyd
