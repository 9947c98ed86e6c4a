#pragma once

#include "app/tables/prepare/column_values.h"

namespace lloyd {

/// Hands out the columns that describe a table's rows: those that were clustered, and then the other measures, dates
/// and categories. It reads them in batches of bounded size, and keeps what fits in its budget for the next time.
class ColumnStore {
public:
    using Visitor = std::function<void(std::span<const ColumnValues> batch, Pacer& pacer)>;

    /// `table` must outlive the store.
    explicit ColumnStore(const Table& table, std::size_t keptBytes = 0);

    const Table& table() const { return *m_table; }
    void visit(Pacer& pacer, const Visitor& visitor);

private:
    std::vector<ColumnValues> read(std::span<const std::size_t> columns, Pacer& pacer) const;

    const Table* m_table;
    std::vector<std::size_t> m_columns;
    std::size_t m_batchColumns, m_keptBatches;
    std::vector<std::vector<ColumnValues>> m_kept; ///< The first batches.
};

} // namespace lloyd
