#include "app/formats/second_table.h"

#include "app/formats/table_reader.h"
#include "app/tables/column_choice.h"
#include "app/tables/model_columns.h"
#include "app/tables/prepare/prepare.h"
#include "compute/core/text.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Returns, for each of `wanted`, the index of the equal name in `names`, or else of the next unmatched name.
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

/// Puts `columns` of the second table in the order of those that the first uses.
std::vector<std::size_t> matchedByName(Table& table, const std::vector<std::size_t>& columns,
                                       const std::vector<std::string>& wanted) {
    const std::vector<std::string> names = namesOf(table.names(), columns);
    const std::vector<std::size_t> order = pairUp(wanted, names);
    if (!std::ranges::is_sorted(order))
        table.notes.emplace_back("Its columns are in another order than the first table's, and were matched by name.");
    std::vector<std::size_t> matched;
    std::vector<std::string> unlike;
    for (std::size_t j = 0; j < wanted.size(); ++j) {
        matched.push_back(columns[order[j]]);
        if (names[order[j]] != wanted[j]) unlike.push_back(names[order[j]] + " with " + wanted[j]);
    }
    if (!unlike.empty())
        table.notes.push_back("Columns whose names the first table lacks were matched in order: " + listed(unlike) +
                              ".");
    return matched;
}

/// Returns the columns asked for; or else the first table's, if this one has their names; or else all numeric ones.
std::vector<std::size_t> columnsToPair(const Table& table, const Table& first, const TableOptions& options) {
    const std::vector<std::string> names = table.names();
    if (!options.columns.empty() && options.exclude.empty()) return findColumns(names, options.columns);
    if (names == first.names()) return first.used;
    std::vector<std::size_t> named;
    for (const std::optional<std::size_t> place : placesOf(first.usedNames(), names))
        if (place) named.push_back(*place);
    std::ranges::sort(named);
    return named.size() == first.used.size() ? named : table.numberColumns();
}

} // namespace

Table readSecondTable(const QString& path, const Table& first, const TableOptions& options, Pacer& pacer) {
    return readTable(path, options, pacer, [&](Table& table) {
        std::vector<std::size_t> columns = columnsToPair(table, first, options);
        if (columns.size() != first.used.size())
            throw Error("The first table has " + counted(first.used.size(), "column") + " (" +
                        listed(first.usedNames()) + "), but \"" + path.toStdString() + "\" has " +
                        grouped(columns.size()) + " (" + listed(namesOf(table.names(), columns)) +
                        "). Distances need the same columns in both: choose them with --columns.");
        if (first.dialect.header && table.dialect.header) columns = matchedByName(table, columns, first.usedNames());
        applyPreparationOfOther(table, first.preparation, columns, {}, pacer);
    });
}

} // namespace lloyd
