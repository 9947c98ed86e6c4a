#include "app/formats/start_reader.h"

#include "app/formats/table_reader.h"
#include "app/io/input_file.h"
#include "app/tables/column_choice.h"
#include "app/tables/labelled_rows.h"
#include "app/tables/model_columns.h"
#include "app/tables/prepare/prepare.h"
#include "app/tables/table_error.h"
#include "compute/core/text.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// Where each of `wanted` is among the used columns, which the cells of `header` name; empty unless all are there.
std::vector<std::size_t> matchByName(const Table& table, const std::vector<std::string>& header,
                                     const std::vector<std::string>& wanted) {
    std::vector<std::string> names;
    names.reserve(table.used.size());
    for (const std::size_t column : table.used) names.push_back(header[column]);
    std::vector<std::size_t> order;
    for (const std::optional<std::size_t> place : placesOf(wanted, names)) {
        if (!place) return {};
        order.push_back(*place);
    }
    return order;
}

/// Prepares a raw table with every numeric column unchanged, and with the date columns that are among `wanted`.
void takeCoordinates(Table& raw, const std::vector<std::string>& wanted, Pacer& pacer) {
    Preparation preparation;
    for (std::size_t index = 0; index < raw.columns.size(); ++index) {
        const Column& column = raw.columns[index];
        const bool parsed = std::ranges::binary_search(raw.used, index);
        // The names of exported centroids may look like numbers.
        if (column.name.starts_with(clusterNameColumn) && std::ranges::count(wanted, column.name) == 0) continue;
        if (column.kind == ColumnKind::Number)
            preparation.codings.push_back({index});
        else if (column.kind == ColumnKind::Date && std::ranges::count(wanted, column.name) > 0)
            preparation.codings.push_back({index, parsed ? Coding::Form::Number : Coding::Form::Time});
    }
    if (preparation.codings.empty()) throw TableError("it has no column of numbers");
    applyPreparation(raw, std::move(preparation), pacer);
}

} // namespace

Start readStart(const QString& path, int k, const std::vector<std::string>& columnNames, Pacer& pacer) {
    const Table table =
        readTable(path, {.keepsTotals = true}, pacer, [&](Table& raw) { takeCoordinates(raw, columnNames, pacer); });
    const RowSource& source = table.source;
    const auto mismatch = [&](const std::string& cause) { return readError(path, QString::fromStdString(cause)); };
    const auto wanted = static_cast<std::size_t>(k);

    std::size_t firstRow = 0;
    std::vector<std::size_t> order;
    if (table.dialect.header) {
        order = matchByName(table, table.names(), columnNames);
    } else if (table.rowMap.inputRows() == wanted + 1) {
        // A header of names such as 2024 and 2025 may have been read as a row of numbers.
        order = matchByName(table, table.cells->row(0).cells, columnNames);
        if (!order.empty()) firstRow = 1;
    }
    if (const std::size_t rows = table.rowMap.inputRows() - firstRow; rows != wanted)
        throw mismatch("it has " + counted(rows, "centroid") + ", but k is " + std::to_string(k));
    for (const std::size_t row : table.rowMap.leftOut())
        if (row >= firstRow) throw mismatch("the centroid in row " + grouped(row - firstRow + 1) + " lacks a number");

    Start start;
    if (firstRow == 0) start.notes = table.notes;
    if (order.empty()) {
        if (source.columns != columnNames.size())
            throw mismatch("its centroids have " + counted(source.columns, "column") + ", but the data has " +
                           grouped(columnNames.size()));
        order.resize(source.columns);
        std::iota(order.begin(), order.end(), 0);
        if (table.dialect.header)
            start.notes.push_back("Its columns (" + listed(source.columnNames) + ") are not named as the data's (" +
                                  listed(columnNames) + "), so they were matched by position.");
    }

    std::vector<double> values(source.columns);
    for (std::size_t row = source.rows - wanted; row < source.rows; ++row) {
        source.read(row, 1, values.data());
        for (const std::size_t column : order) start.centroids.push_back(values[column]);
    }
    return start;
}

} // namespace lloyd
