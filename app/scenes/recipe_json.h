#pragma once

#include "app/io/json_field.h"
#include "app/subjects/recipe.h"

class QDir;

// A scene's "data" section. Paths in it are relative to `folder`.

namespace lloyd {

/// A pasted image must have been encoded.
QJsonObject recipeToJson(const DataRecipe& recipe, const QDir& folder);
DataRecipe recipeFromJson(const JsonField& data, const QDir& folder);

} // namespace lloyd
