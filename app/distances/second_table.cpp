#include "app/distances/second_table.h"

#include "app/tables/column_choice.h"
#include "app/tables/model_columns.h"
#include "app/tables/standardize.h"
#include "app/tables/table_reader.h"
#include "compute/core/text.h"

#include <algorithm>

namespace lloyd {
namespace {

/// For each of `wanted`, the one of `names` that is the same or, failing that, the next that is left over.
std::vector<std::size_t> pairUp(const std::vector<std::string>& wanted, const std::vector<std::string>& names) {
    std::vector<std::optional<std::size_t>> places = placesOf(wanted, names);
    std::vector<bool> taken(names.size());
    for (std::optional<std::size_t>& place : places) {
        if (place && taken[*place]) place.reset();
        if (place) taken[*place] = true;
    }
    std::vector<std::size_t> order;
    std::size_t next = 0;
    for (const std::optional<std::size_t>& place : places) {
        while (!place && taken[next]) ++next;
        order.push_back(place.value_or(next));
        if (!place) ++next;
    }
    return order;
}

void reorder(Table& table, const std::vector<std::size_t>& order) {
    const Table before = table;
    for (std::size_t j = 0; j < order.size(); ++j) {
        table.used[j] = before.used[order[j]];
        table.source.columnNames[j] = before.source.columnNames[order[j]];
    }
    table.source.read = [read = before.source.read, order](std::size_t first, std::size_t count, double* out) {
        read(first, count, out);
        std::vector<double> row;
        for (std::size_t i = 0; i < count; ++i) {
            row.assign(out, out + order.size());
            for (const std::size_t column : order) *out++ = row[column];
        }
    };
}

void matchNames(Table& table, const std::vector<std::string>& wanted) {
    if (const std::vector<std::size_t> order = pairUp(wanted, table.source.columnNames);
        !std::ranges::is_sorted(order)) {
        reorder(table, order);
        table.notes.emplace_back("Its columns are in another order than the first table's, and were matched by name.");
    }
    std::vector<std::string> unlike;
    for (std::size_t j = 0; j < wanted.size(); ++j)
        if (const std::string& own = table.source.columnNames[j]; own != wanted[j])
            unlike.push_back(own + " with " + wanted[j]);
    if (!unlike.empty())
        table.notes.push_back("Columns whose names the first table lacks were matched in order: " + listed(unlike) +
                              ".");
}

} // namespace

Table readSecondTable(const QString& path, const Table& first, TableOptions options, Pacer& pacer) {
    options.standardize = false;
    Table table = readTable(path, options, pacer);
    if (table.source.columns != first.source.columns)
        throw Error("The first table has " + counted(first.source.columns, "column") + " (" +
                    listed(first.source.columnNames) + "), but \"" + path.toStdString() + "\" has " +
                    grouped(table.source.columns) + " (" + listed(table.source.columnNames) +
                    "). Distances need the same columns in both: choose them with --columns.");
    if (first.dialect.header && table.dialect.header) matchNames(table, first.source.columnNames);
    table.scaling = first.scaling;
    if (!table.scaling.empty()) table.source = standardized(std::move(table.source), table.scaling);
    return table;
}

} // namespace lloyd
