#pragma once

#include "app/tables/added_column.h"
#include "app/tables/row_set.h"
#include "app/tables/table.h"
#include "compute/cluster/partition.h"

#include <QString>

namespace lloyd {

/// The input of an export: a table's own rows, their clusters, and the paths involved.
struct LabelledRows {
    const Table& table;
    const Partition& partition;          ///< One for each clustered row.
    QString input = {}, output = {};     ///< The paths of the table's file and of the new one.
    std::vector<std::string> names = {}; ///< See `namesOfClusters`.
    /// If not empty, only these rows are written, under the table's titles and header. Totals would be wrong for them,
    /// and are left out with the comments and footnotes.
    RowSet selection = {};

    std::size_t count() const { return selection.empty() ? table.rowMap.inputRows() : selection.count(); }

    /// Visits those of `count` input rows from `first` on that are to be written.
    void visit(std::size_t first, std::size_t count, const TableCells::Visitor& visitor) const;

    // These give the lines around the rows that are to be written: see `TableCells`.
    std::span<const TableRow> leading() const;
    std::span<const TableRow> following(const TableRow& row) const;
    std::span<const TableRow> below() const;

    /// "cluster", then "cluster_name" if there are names, and the partition's strengths if it has any. They refer to
    /// this object.
    std::vector<AddedColumn> addedColumns() const;

    /// A note if the new column is not called "cluster".
    std::vector<std::string> notes() const;
};

inline constexpr std::string_view clusterNameColumn = "cluster_name";

/// Returns `wanted`, or the first of `wanted`_2 and so on that no column has. Case is ignored, as it is by spreadsheets
/// and databases.
std::string unusedName(const std::vector<Column>& columns, std::string_view wanted);

} // namespace lloyd
