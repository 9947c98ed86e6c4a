#pragma once

#include "compute/core/pixels.h"

#include <QString>

#include <optional>

namespace lloyd {

/// Formats a colour as CSS does: "#rrggbb", or "#rrggbbaa" if it is not opaque.
QString hexOf(Argb color);

/// Parses "#rrggbb", "#rrggbbaa", "#rgb" or "#rgba", in either case and with or without the "#".
std::optional<Argb> parseHexColor(const QString& text);

} // namespace lloyd
