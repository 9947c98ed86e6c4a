#pragma once

#include "app/formats/table_reader.h"

#include <QAbstractTableModel>

namespace lloyd {

/// "Measure", "Category" and so on.
QString titleOf(Role role);

/// A row for each column of a previewed file, with its role, and a tick for those to cluster.
class ColumnList : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Field { Name, Histogram, RoleField, Reason, FieldCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Ticks the columns that `preview` uses, unless it has a problem. Views keep their place unless the number of
    /// columns changes.
    void setPreview(std::shared_ptr<const TablePreview> preview);
    const TablePreview& preview() const { return *m_preview; }

    /// Returns a column's name on one line, as a header shows it.
    QString title(int column) const;
    bool ticked(int column) const { return m_ticks[column]; }
    std::vector<std::size_t> tickedColumns() const;
    void setTicked(const std::vector<int>& columns, bool ticked);

    Role roleOf(int column) const { return m_preview->preparation.roles[column].role; }

    /// A measure is ticked, a category or a date keeps its tick, and any other role loses it.
    void chooseRole(int column, Role role);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : FieldCount; }
    QVariant headerData(int field, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;
    bool setData(const QModelIndex& cell, const QVariant& value, int role) override;

Q_SIGNALS:
    /// Only the user's changes emit these, and a new preview does not. `ticksChanged` follows `roleChosen`.
    void roleChosen(int column, lloyd::Role role);
    void ticksChanged();

private:
    void announce();

    std::shared_ptr<const TablePreview> m_preview = std::make_shared<const TablePreview>();
    std::vector<bool> m_ticks;
};

/// The first rows of the file of a `ColumnList`. The columns that are not ticked are greyed.
class PreviewRows : public QAbstractTableModel {
public:
    /// The model becomes a child of `columns`.
    explicit PreviewRows(ColumnList& columns);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_columns->rowCount(); }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& cell, int role) const override;

private:
    int rowsOfPreview() const { return static_cast<int>(m_columns->preview().rows.size()); }

    const ColumnList* m_columns;
    int m_rows = 0;
};

} // namespace lloyd
