#pragma once

#include "app/tables/prepare/survey.h"

namespace lloyd {

/// The role of each of the file's columns, from its name and its values.
std::vector<ColumnRole> guessRoles(const Table& raw, std::span<const ColumnSurvey> surveys, Pacer& pacer);

/// Returns a unit id for each of these columns. Columns share an id if their names and ranges suggest the same unit.
/// Only each coding's `column`, `low` and `high` are used.
std::vector<std::size_t> unitsOf(const Table& raw, std::span<const Coding> columns);

} // namespace lloyd
