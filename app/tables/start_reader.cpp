#include "app/tables/start_reader.h"

#include "app/io/input_file.h"
#include "app/tables/column_choice.h"
#include "app/tables/table_reader.h"
#include "compute/core/text.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace lloyd {
namespace {

/// Where each of `wanted` is among the table's columns; empty unless each is there exactly once.
std::vector<std::size_t> matchByName(const Table& table, const std::vector<std::string>& wanted) {
    const std::vector<std::string>& names = table.source.columnNames;
    std::unordered_set<std::string_view> unclaimed(names.begin(), names.end());
    const auto claim = [&](const std::string& name) { return unclaimed.erase(name) == 1; };
    if (!table.dialect.header || !std::ranges::all_of(wanted, claim)) return {};
    return findColumns(names, wanted);
}

} // namespace

Start readStart(const QString& path, int k, const std::vector<std::string>& columnNames, Pacer& pacer) {
    const Table table = readTable(path, {}, pacer);
    const RowSource& source = table.source;
    const auto mismatch = [&](const std::string& cause) { return readError(path, QString::fromStdString(cause)); };
    if (const std::vector<std::size_t>& leftOut = table.rowMap.leftOut(); !leftOut.empty())
        throw mismatch("the centroid in row " + grouped(leftOut.front() + 1) + " lacks a number");
    if (source.rows != static_cast<std::size_t>(k))
        throw mismatch("it has " + counted(source.rows, "centroid") + ", but k is " + std::to_string(k));

    Start start{{}, table.notes};
    std::vector<std::size_t> order = matchByName(table, columnNames);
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
    for (std::size_t row = 0; row < source.rows; ++row) {
        source.read(row, 1, values.data());
        for (const std::size_t column : order) start.centroids.push_back(values[column]);
    }
    return start;
}

} // namespace lloyd
