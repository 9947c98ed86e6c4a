#pragma once

#include "app/runs/run.h"

#include <span>

namespace lloyd {

/// The settings for a kind of job. Those that it does not name, such as locked colours and the size, stay the user's.
struct Preset {
    const char* name;
    const char* purpose; ///< A sentence for a tooltip.
    const char* suffix;  ///< That of the format to export.
    int k;
    ColorSpace space = ColorSpace::Srgb;
    Dither dither = Dither::None;
    int despeckle = 0;
    bool ownColors = false;
    bool masks = false; ///< Whether the export has a mask for each colour.

    void applyTo(RunSettings& settings, FinishSettings& finishing) const;
    bool isInUse(const RunSettings& settings, const FinishSettings& finishing) const;
};

std::span<const Preset> presets();

} // namespace lloyd
