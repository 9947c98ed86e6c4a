#pragma once

#include <QStringList>

// What scenes and the command line call each `ColorSpace` and each `Dither`, in their order.

namespace lloyd {

inline QStringList spaceNames() {
    return {"srgb", "lab", "oklab"};
}

inline QStringList ditherNames() {
    return {"none", "floyd-steinberg", "ordered"};
}

} // namespace lloyd
