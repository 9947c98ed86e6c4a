#pragma once

#include "app/trace/entry_survey.h"

namespace lloyd {

struct Defringed {
    LabelMap map;
    std::vector<std::uint8_t> blends; ///< For each pixel, 1 if it is a blend of two entries around it.
};

/// Gives each pixel that is a blend of two nearby colours the one that it has more of, and removes JPEG's ripples. Each
/// of these pixels would otherwise be traced as a shape. Thin lines and dots of a colour of their own stay.
Defringed withoutFringes(const LabelMap& map, Pixels original, const EntrySurvey& survey, Pacer& pacer);

} // namespace lloyd
