#pragma once

#include "app/subjects/recipe.h"

// The data that is bundled.

namespace lloyd {

ImageFile samplePhoto();

/// The body measurements of penguins, with their species, island and sex.
TableFile sampleTable();

} // namespace lloyd
