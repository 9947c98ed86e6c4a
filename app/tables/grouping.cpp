#include "app/tables/grouping.h"

#include "app/tables/table_words.h"
#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {

std::shared_ptr<const Grouping> groupingOf(const Table& table, std::size_t column, Pacer& pacer) {
    const std::optional<Categories> found = categoriesOf(table, column, Grouping::mostGroups, pacer);
    if (!found) return nullptr;
    const std::vector<std::size_t> order = naturalOrder(found->names);

    Grouping grouping{
        column, columnTitle(table.columns, column), {}, Labels(found->codes.size(), Grouping::mostGroups)};
    std::vector<int> rank(order.size());
    for (const std::size_t code : order) {
        rank[code] = static_cast<int>(grouping.names.size());
        grouping.names << (found->names[code].empty() ? "(empty)" : oneLine(found->names[code]));
    }
    parallelFor(found->codes.size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        const LabelsView labels = grouping.labels.view();
        for (std::size_t row = begin; row < end; ++row) labels.set(row, rank[found->codes[row]]);
    });
    return std::make_shared<const Grouping>(std::move(grouping));
}

std::vector<std::size_t> groupingColumns(const Table& table) {
    std::vector<bool> used(table.columns.size());
    for (const std::size_t column : table.used) used[column] = true;
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < used.size(); ++column)
        if (!used[column] && table.columns[column].kind != ColumnKind::RowNumber) columns.push_back(column);
    const std::vector<ColumnRole>& roles = table.preparation.roles;
    const auto rank = [&](std::size_t column) {
        if (!roles.empty() && roles[column].role == Role::Label) return 0;
        if (!roles.empty() && roles[column].role == Role::Category) return 1;
        return table.columns[column].kind == ColumnKind::Text ? 2 : 3;
    };
    std::ranges::stable_sort(columns, {}, rank);
    return columns;
}

} // namespace lloyd
