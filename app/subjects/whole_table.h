#pragma once

#include "app/subjects/recipe.h"

namespace lloyd {

/// A table as it was loaded with all its rows. Any part of it can be made from this without reading the file again.
struct WholeTable {
    TableFile file;
    LoadedTable content;
    QDateTime modified; ///< The file's modification time, when it was read.

    /// Whether `recipe` is this table, or this table with some rows set aside.
    bool holds(const DataRecipe& recipe, bool asUnitRows) const;

    /// The same as `makeContent`, for a recipe that it `holds`.
    Content contentFor(const DataRecipe& recipe, Pacer& pacer) const;
};

} // namespace lloyd
