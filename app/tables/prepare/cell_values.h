#pragma once

#include "app/tables/table.h"

// The values of columns that hold no plain numbers: booleans, dates and categories.

namespace lloyd {

/// 1 for true or yes and 0 for false or no, in any case; otherwise NaN.
double booleanIn(std::string_view cell);

/// The seconds since 1970 of a date, a time of day or both; otherwise NaN. A time with no zone is taken as UTC.
double secondsIn(std::string_view cell, bool dayFirst);

/// Formats a time in ISO 8601, to the second. Midnight gives the date alone, and under a day the time alone.
std::string timeText(double seconds);

/// Like `timeText`, but for display: in a column that spans months, it gives the date alone.
std::string shortTimeText(double seconds, const Coding& column);

/// Whether a cell of a category is a gap. "None" is not, since it is often one of the levels.
bool isMissingLevel(std::string_view cell);

/// Removes the texts that are gaps from the different texts of a category.
void dropMissingLevels(std::vector<std::string>& levels);

/// Unix times count seconds, milliseconds, microseconds or nanoseconds.
inline constexpr std::array unixTimeUnits{1.0, 1e3, 1e6, 1e9};

/// Whether these could be Unix times from 2001 to 2039, with `unit` to the second.
constexpr bool couldBeUnixTime(double low, double high, double unit) {
    return low >= 1e9 * unit && high <= 2.2e9 * unit;
}

/// Whether a column's dates have the day before the month. If no date shows the order and it matters, this returns
/// `likely`, or throws a `TableError` if that is not given.
bool hasDayFirst(const Table& raw, std::size_t column, std::optional<bool> likely, Pacer& pacer);

/// A category's levels, sorted. Throws a `TableError` if they are too many to cluster.
std::vector<std::string> levelsOf(const Table& raw, std::size_t column, Pacer& pacer);

/// Returns the values with a column for each coding and a row for each input row: NaN for a gap, and a level as its
/// index. Numbers that the reader parsed come from `raw.source`, and the rest from one pass over the cells.
RowSource columnValues(const Table& raw, std::span<const Coding> codings, Pacer& pacer);

} // namespace lloyd
