#pragma once

#include "app/tables/prepare/survey.h"

namespace lloyd {

/// Sets `preparation.roles`, and chooses the columns to cluster and the form of each, as `options` ask or else by their
/// roles. Throws a `TableError` for a choice that cannot be met.
void chooseColumns(const Table& raw, std::span<const ColumnSurvey> surveys, const TableOptions& options,
                   Preparation& preparation, Pacer& pacer);

/// Sets each coding's fill values, range and value for gaps, and the map origin if there is a place. `surveys` has an
/// entry for each coding.
void measureCodings(std::span<const ColumnSurvey> surveys, Preparation& preparation);

} // namespace lloyd
