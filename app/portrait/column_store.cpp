#include "app/portrait/column_store.h"

#include "app/portrait/identifiers.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t batchBytes = 256'000'000;

bool mayDescribe(const Table& table, std::size_t column) {
    if (table.columns[column].kind == ColumnKind::RowNumber) return false;
    if (table.preparation.roles.empty()) return true;
    const auto& [role, reason] = table.preparation.roles[column];
    if (role == Role::Ignored) return reason != "your choice" && table.columns[column].kind == ColumnKind::Number;
    return role != Role::Identifier;
}

/// Moves longitudes to within 180° of the origin, so that the mean of 179° and -179° is 180°.
void unwrapLongitudes(ColumnValues& column, double origin, Pacer& pacer) {
    const bool straddles = origin - column.low > 180 || column.high - origin > 180;
    if (!straddles) return;
    parallelFor(column.values.size(), 1 << 15, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            column.values[row] -= 360 * std::round((column.values[row] - origin) / 360);
    });
}

} // namespace

ColumnStore::ColumnStore(const Table& table, std::size_t keptBytes)
    : m_table(&table),
      m_columns(table.used),
      m_batchColumns(std::max<std::size_t>(batchBytes / sizeof(double) / table.rowMap.inputRows(), 1)),
      // An array's columns are read as fast as they could be fetched from a store.
      m_keptBatches(table.isArray ? 0 : keptBytes / batchBytes) {
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        if (!codingFor(table, column) && mayDescribe(table, column)) m_columns.push_back(column);
}

std::vector<ColumnValues> ColumnStore::read(std::span<const std::size_t> columns, Pacer& pacer) const {
    const Table& table = *m_table;
    std::vector<ColumnValues> batch = readColumns(table, columns, pacer);
    std::erase_if(batch, [&](const ColumnValues& column) {
        return column.kind == ValueKind::Text || (column.kind == ValueKind::Category && column.levels.empty()) ||
               (!codingFor(table, column.column) && (std::isnan(column.low) || identifiesRows(table, column)));
    });
    const std::vector<Coding>& codings = table.preparation.codings;
    const auto longitude = std::ranges::find(codings, Coding::Form::Longitude, &Coding::form);
    const std::optional<MapOrigin> origin = table.preparation.origin;
    if (!origin || longitude == codings.end()) return batch;
    const double middle = origin->longitude;
    for (ColumnValues& column : batch)
        if (longitude->column == column.column) unwrapLongitudes(column, middle, pacer);
    return batch;
}

void ColumnStore::visit(Pacer& pacer, const Visitor& visitor) {
    const std::size_t batches = divideUp(m_columns.size(), m_batchColumns);
    for (std::size_t index = 0; index < batches; ++index) {
        const auto done = [&](double share) {
            return (static_cast<double>(index) + share) / static_cast<double>(batches);
        };
        Pacer reading = partOf(pacer, done(0), done(0.6)), visiting = partOf(pacer, done(0.6), done(1));
        const std::span<const std::size_t> rest = std::span(m_columns).subspan(index * m_batchColumns);
        std::vector<ColumnValues> fresh;
        if (index >= m_kept.size()) fresh = read(rest.first(std::min(m_batchColumns, rest.size())), reading);
        if (index == m_kept.size() && index < m_keptBatches) m_kept.push_back(std::exchange(fresh, {}));
        visitor(index < m_kept.size() ? m_kept[index] : fresh, visiting);
    }
}

} // namespace lloyd
