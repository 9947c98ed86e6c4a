#pragma once

#include <string>
#include <vector>

// Functions for columns as users name them. `names` has an entry for each column of a file, empty if it has no name.

namespace lloyd {

/// The index of each of `wanted`, which is a column's name or, failing that, its number from 1 or a range of numbers
/// such as "2-65". Throws a `TableError` for one that is unknown or repeated.
std::vector<std::size_t> findColumns(const std::vector<std::string>& names, const std::vector<std::string>& wanted);

/// A file may have this many columns, of which at most `maxColumns` can be used.
constexpr std::size_t maxFileColumns = 65'536;

/// Throws a `TableError` if this many columns are too many to use.
void checkColumnCount(std::size_t used);

/// Returns the text by which `findColumns` finds each of `columns`: its name, or else its number from 1. A number that
/// is another column's name gets a leading zero.
std::vector<std::string> namesOf(const std::vector<std::string>& names, const std::vector<std::size_t>& columns);

/// Names a column for a message: `column 3 ("mass")`, or `column 3`.
std::string describeColumn(const std::vector<std::string>& names, std::size_t column);

/// Joins items as "a, b, c", cut short if there are many.
std::string listed(const std::vector<std::string>& items);

} // namespace lloyd
