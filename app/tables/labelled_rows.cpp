#include "app/tables/labelled_rows.h"

#include "app/tables/table_writer.h"

#include <algorithm>

namespace lloyd {

void LabelledRows::visit(std::size_t first, std::size_t count, const TableCells::Visitor& visitor) const {
    if (selection.empty()) return table.cells->visit(first, count, visitor);
    // Finding a row in a text costs as much as reading many, so the rows between two selected ones are read too.
    std::size_t end = first + count;
    while (first < end && !selection.contains(first)) ++first;
    while (first < end && !selection.contains(end - 1)) --end;
    if (first == end) return;
    table.cells->visit(first, end - first, [&](std::size_t inputRow, const TableRow& row) {
        if (selection.contains(inputRow)) visitor(inputRow, row);
    });
}

std::span<const TableRow> LabelledRows::leading() const {
    const std::span all(table.cells->leading);
    return selection.empty() ? all : all.first(std::min(all.size(), table.dialect.subheaders));
}

std::span<const TableRow> LabelledRows::following(const TableRow& row) const {
    return selection.empty() ? row.following : std::span<const TableRow>();
}

std::span<const TableRow> LabelledRows::below() const {
    return selection.empty() ? table.cells->below : std::span<const TableRow>();
}

std::vector<AddedColumn> LabelledRows::addedColumns() const {
    const auto label = [this](std::size_t row) {
        const int cluster = labelOf(row, partition, table.rowMap);
        return Value{ValueType::Integer, {}, static_cast<double>(cluster), cluster};
    };
    const auto name = [this](std::size_t row) {
        const int cluster = labelOf(row, partition, table.rowMap);
        const bool named = cluster >= 0 && cluster < std::ssize(names) && !names[cluster].empty();
        return named ? Value{ValueType::Text, names[cluster]} : Value();
    };
    const auto strength = [this](std::size_t row) {
        return Value{ValueType::Number, {}, strengthOf(row, partition, table.rowMap)};
    };
    std::vector<AddedColumn> added{{unusedName(table.columns, "cluster"), ValueType::Integer, label}};
    if (!names.empty()) added.push_back({unusedName(table.columns, clusterNameColumn), ValueType::Text, name});
    if (partition.strengths.name)
        added.push_back({unusedName(table.columns, partition.strengths.name), ValueType::Number, strength});
    return added;
}

std::vector<std::string> LabelledRows::notes() const {
    const std::string name = unusedName(table.columns, "cluster");
    if (name == "cluster") return {};
    return {R"(The table has a column named "cluster" already, so the new one is ")" + name + "\"."};
}

std::string unusedName(const std::vector<Column>& columns, std::string_view wanted) {
    std::string name(wanted);
    const auto isTaken = [&](const Column& column) { return qstricmp(column.name.c_str(), name.c_str()) == 0; };
    for (int number = 2; std::ranges::any_of(columns, isTaken); ++number)
        name = std::string(wanted) + '_' + std::to_string(number);
    return name;
}

} // namespace lloyd
