#pragma once

#include "app/tables/table.h"
#include "app/tables/value.h"

#include <span>

namespace lloyd {

/// A date, a time or both. Only ISO 8601 with no time zone is taken, since any other spelling would need a guess, or
/// lose something.
std::optional<Value> momentIn(std::string_view text);

/// The cells of a format that stores types. In `TableRow::written`, all text is in quotation marks, and every other
/// value is formatted by `spelling.h`.
class TypedCells : public TableCells {
public:
    std::vector<std::string> numberFormats; ///< A workbook's codes for each column, such as "0.0%"; or none.
};

/// A table's cells as values, for a format that keeps types. Cells of delimited text get the type that their column
/// has, unless that would lose something, such as a leading zero.
class TypedRows {
public:
    /// Reads every cell to find the columns' types. `table` must outlive this object.
    TypedRows(const Table& table, Pacer& pacer);

    /// For each column, the type that holds all its values. That is text if they have no other in common.
    const std::vector<ValueType>& types() const { return m_types; }

    /// How many rows have more cells than there are columns.
    std::size_t overlongRows() const { return m_overlongRows; }

    /// Returns a cell's value, which refers to `row`. A gap marker such as NA is text, whatever its column's type.
    Value valueOf(const TableRow& row, std::size_t column) const;

    /// Like `valueOf`, but ignores the column's type, as is right for a title or a footnote.
    Value looseValueOf(const TableRow& row, std::size_t column) const;

private:
    const Table* m_table;
    bool m_typed;
    std::vector<ValueType> m_types;
    std::size_t m_overlongRows = 0;
};

} // namespace lloyd
