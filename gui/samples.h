#pragma once

#include "app/session/data.h"

// The data that is bundled.

namespace lloyd {

ImageFile samplePhoto();

/// The body measurements of penguins, standardized, with their species, island and sex.
TableFile sampleTable();

} // namespace lloyd
