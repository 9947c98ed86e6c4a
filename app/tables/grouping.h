#pragma once

#include "app/tables/table.h"
#include "compute/core/labels.h"

#include <QStringList>

namespace lloyd {

/// The clustered rows of a table, grouped by their text in one column.
struct Grouping {
    static constexpr int mostGroups = maxNarrowClusters;

    std::size_t column = 0; ///< An index into `Table::columns`.
    QString title;
    QStringList names; ///< Sorted, with numbers by their value, and with empty cells last.
    Labels labels;     ///< For each row, an index into `names`.
};

/// Null if the column has more than `mostGroups` different texts.
std::shared_ptr<const Grouping> groupingOf(const Table& table, std::size_t column, Pacer& pacer);

/// The columns that are not clustered, labels first, and then categories and other text.
std::vector<std::size_t> groupingColumns(const Table& table);

} // namespace lloyd
