#pragma once

#include "app/trace/outline.h"

#include <QByteArray>

#include <span>

namespace lloyd {

/// Returns the outlines as the `d` attribute of an SVG path, in the short relative form.
QByteArray svgPathData(std::span<const Outline> outlines);

} // namespace lloyd
