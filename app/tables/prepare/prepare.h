#pragma once

#include "app/tables/prepare/survey.h"

// These functions turn a reader's raw table into the rows that are clustered. Each changes the table in place, puts a
// summary of what it did first among the notes, and throws a `TableError` if no rows are left.

namespace lloyd {

/// Decides all that `options` leave open, from `surveyColumns`, and applies it.
void prepare(Table& table, std::span<const ColumnSurvey> surveys, const TableOptions& options, Pacer& pacer);

/// Applies decisions that were made before, for this very file.
void applyPreparation(Table& table, Preparation preparation, Pacer& pacer);

/// Applies decisions that were made for another file. `columns` are this file's columns for the codings, in order.
/// `formats` describes the other file's columns in the same order, or is empty.
void applyPreparationOfOther(Table& table, Preparation preparation, const std::vector<std::size_t>& columns,
                             std::span<const Column> formats, Pacer& pacer);

} // namespace lloyd
