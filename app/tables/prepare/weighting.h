#pragma once

#include "app/tables/prepare/survey.h"

// How much each column counts: logarithms, z-scores and metres. docs/preparing.md gives the rules and their reasons.

namespace lloyd {

/// Sets the codings' logarithms and the preparation's unit. `surveys` has one for each coding.
void chooseTransforms(const Table& raw, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                      Preparation& preparation);

/// Returns the scaling that takes the features in `table.source` to the unit of `table.preparation`.
Scaling scalingFor(const Table& table, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                   Pacer& pacer);

} // namespace lloyd
