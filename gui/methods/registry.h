#pragma once

#include "gui/paint/method_view.h"

namespace lloyd {

/// The view of the method that made a run.
const MethodView& methodViewOf(const Run& run);

} // namespace lloyd
