#pragma once

#include "app/tables/record_reader.h"

// The first records of a text table, on which the guesses rest.

namespace lloyd {

/// Returns the first records from `offset` on that are not blank.
std::vector<Record> sampleRecords(std::string_view text, const Dialect& dialect, std::size_t offset);

bool hasNumbers(const Record& record);

/// Whether the record is a comment: it starts with a '#' that is not part of a row of `width` cells, as it is in "#N/A"
/// or "#ff8800,12". See `Dialect` for `hashRows`.
bool isComment(const Record& record, std::size_t width, bool hashRows = false);

/// The commonest number of cells among the rows with numbers, or among all if none has any. Of equals, the one that
/// comes last wins, since titles come first.
std::size_t usualWidth(Records rows);

} // namespace lloyd
