#include "gui/pages/points/table_view_keeping.h"

#include "app/explore/shading.h"
#include "app/explore/table_explorer.h"
#include "app/tables/column_choice.h"

#include <numeric>
#include <set>

namespace lloyd {
namespace {

/// The name by which a scene knows each of the file's columns.
std::vector<std::string> columnNames(const Table& table) {
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    return namesOf(table.names(), all);
}

} // namespace

TableView tableViewOf(const TableExplorer& explorer) {
    const Table& table = *explorer.look().subject->tableFile();
    const AxisChoice& choice = explorer.axisChoice();
    TableView view{.colored = explorer.look().coloring != nullptr, .map = choice.map};
    if (choice.components)
        view.components = choice.indices;
    else
        for (const int index : choice.indices)
            if (std::cmp_less(index, table.source.columnNames.size()))
                view.axes.push_back(table.source.columnNames[index]);
    if (explorer.grouping()) view.grouping = columnNames(table)[explorer.grouping()->column];
    if (const auto& shading = explorer.look().shading) view.shading = columnNames(table)[shading->groups->column];
    return view;
}

void restoreTableView(const TableView& view, TableExplorer& explorer) {
    const Table& table = *explorer.look().subject->tableFile();
    const std::vector<std::string>& used = table.source.columnNames;
    AxisChoice choice{!view.components.empty(), view.components};
    if (!choice.components)
        for (const std::string& name : view.axes)
            choice.indices.push_back(static_cast<int>(std::ranges::find(used, name) - used.begin()));
    const std::set<int> axes(choice.indices.begin(), choice.indices.end());
    const std::size_t columns = explorer.look().subject->info.columns;
    if (axes.size() != choice.indices.size() || axes.size() < std::min<std::size_t>(2, columns) || axes.size() > 3 ||
        std::cmp_greater_equal(*axes.rbegin(), columns))
        choice = explorer.axisChoice();
    choice.map = view.map;
    explorer.chooseAxes(choice);

    explorer.colorByCluster();
    explorer.ungroup();
    const std::vector<std::string> names = columnNames(table);
    for (const std::size_t column : groupingColumns(table))
        if (names[column] == view.grouping) explorer.groupBy(column, view.colored);
    if (const auto shaded = std::ranges::find(names, view.shading); shaded != names.end() && !view.colored)
        explorer.colorBy(shaded - names.begin());
}

} // namespace lloyd
