#include "app/tables/left_out.h"

#include "app/tables/column_choice.h"
#include "compute/core/text.h"

namespace lloyd {

std::string MissingRows::describe(const std::vector<std::string>& names) const {
    std::vector<std::string> columns;
    columns.reserve(byColumn.size());
    for (const auto& [column, values] : byColumn)
        columns.push_back(grouped(values) + " in " + describeColumn(names, column));
    return rowsWere(count) + " left out for missing or infinite values: " + listed(columns) +
           (count == 1 ? ". It is row " : ". The first is row ") + grouped(first + 1) + ".";
}

TableError noRowsError(const std::vector<std::string>& notes) {
    return TableError("no row has a number in every column that is used. " +
                      (notes.empty() ? "" : notes.front() + " ") + "Choose other columns with --columns");
}

std::string rowsWere(std::size_t count) {
    return counted(count, "row") + (count == 1 ? " was" : " were");
}

} // namespace lloyd
