#pragma once

#include "app/tables/prepare/column_values.h"

namespace lloyd {

/// Whether a column says who or what a row is, such as a number, a name or an address, and not what it is like. A
/// column that the user has called a category is taken at their word.
bool identifiesRows(const Table& table, const ColumnValues& column);

/// Whether a text leads to a person or a file: an e-mail or IP address, a URL, a path, or a phone or card number.
bool isLocator(const std::string& text);

} // namespace lloyd
