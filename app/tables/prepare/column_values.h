#pragma once

#include "app/tables/stored_numbers.h"
#include "app/tables/table.h"

#include <QString>

#include <span>

// These functions read any column of a table, clustered or not, exactly and in the user's units.

namespace lloyd {

enum class ValueKind {
    Number,
    Date,     ///< Seconds since 1970.
    Category, ///< An index into `ColumnValues::levels`.
    Text,     ///< Too many different texts for a category. Such a column has no values.
};

/// The cells of a format that holds nothing but numbers.
class NumberCells : public TableCells, public StoredNumbers {
public:
    bool storesNumbers(std::size_t /*column*/) const final { return true; }
};

struct ColumnValues {
    static constexpr std::size_t usualLevels = 256;

    std::size_t column = 0; ///< An index into `Table::columns`.
    ValueKind kind = ValueKind::Number;
    /// One for each input row. A gap is NaN, even if it was filled for clustering, and so is a fill value.
    Buffer<double> values = {};
    std::vector<std::string> levels = {}; ///< A category's texts, in `naturalOrder`.
    double low = NAN, high = NAN;         ///< The range of `values`, or NaN if all are gaps.
};

/// How a column is clustered, or null if it is not.
const Coding* codingFor(const Table& table, std::size_t column);

/// What a column holds, as far as is known without reading it. A `Category` may turn out to be `Text`, and a `Number`
/// to be a Unix time.
ValueKind valueKindOf(const Table& table, std::size_t column);

/// Reads columns in one pass over the cells, on all threads. One with over `mostLevels` different texts is `Text`.
std::vector<ColumnValues> readColumns(const Table& table, std::span<const std::size_t> columns, Pacer& pacer,
                                      std::size_t mostLevels = ColumnValues::usualLevels);
ColumnValues readColumn(const Table& table, std::size_t column, Pacer& pacer,
                        std::size_t mostLevels = ColumnValues::usualLevels);

/// Words a value of the column, or a mean of some, with the digits that the column's range calls for. A gap is a dash.
/// It does not read `column.values`.
QString valueText(const ColumnValues& column, double value);

} // namespace lloyd
