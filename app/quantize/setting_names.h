#pragma once

#include <QStringList>

// The names of the `ColorSpace` and `Dither` values in scenes and on the command line, in the enums' order.

namespace lloyd {

inline QStringList spaceNames() {
    return {"srgb", "lab", "oklab"};
}

inline QStringList ditherNames() {
    return {"none", "floyd-steinberg", "ordered", "auto"};
}

} // namespace lloyd
