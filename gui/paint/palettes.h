#pragma once

#include "gui/paint/theme.h"

#include <QPalette>

namespace lloyd {

/// The palette of `System` has no colour set, so that all are the system's.
QPalette paletteOf(Appearance appearance);

} // namespace lloyd
