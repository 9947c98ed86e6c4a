#pragma once

#include "compute/core/pixels.h"

#include <QString>

#include <optional>

namespace lloyd {

/// "#rrggbb", or "#rrggbbaa" if not opaque, as in CSS.
QString hexOf(Argb color);

/// Reads those and CSS's "#rgb" and "#rgba", in either case and with or without the "#".
std::optional<Argb> parseHexColor(const QString& text);

} // namespace lloyd
