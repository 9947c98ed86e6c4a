#include "gui/table/preview_models.h"

#include "app/session/table_words.h"
#include "gui/format.h"

#include <QGuiApplication>
#include <QPalette>

namespace lloyd {
namespace {

QVariant inkFor(bool ticked) {
    return ticked ? QVariant() : QGuiApplication::palette().color(QPalette::PlaceholderText);
}

QVariant aligned(bool number) {
    return static_cast<int>(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void ColumnList::setPreview(std::shared_ptr<const TablePreview> preview) {
    const bool resetting = preview->columns.size() != m_ticks.size() || preview->rows.size() != m_preview->rows.size();
    if (resetting) beginResetModel();
    m_preview = std::move(preview);
    m_ticks.assign(m_preview->columns.size(), false);
    for (const std::size_t column : m_preview->used) m_ticks[column] = true;
    resetting ? endResetModel() : announce();
}

QString ColumnList::title(int column) const {
    return columnTitle(m_preview->columns, column);
}

std::vector<std::size_t> ColumnList::tickedColumns() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < m_ticks.size(); ++column)
        if (m_ticks[column]) columns.push_back(column);
    return columns;
}

void ColumnList::setTicked(const std::vector<int>& columns, bool ticked) {
    for (const int column : columns) m_ticks[column] = ticked;
    announce();
    Q_EMIT ticksChanged();
}

void ColumnList::announce() {
    if (rowCount() > 0) Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, FieldCount - 1));
}

int ColumnList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_ticks.size());
}

QVariant ColumnList::headerData(int field, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return aligned(field == Spread);
    if (role == Qt::ToolTipRole && field == Spread) return "The standard deviation in the first rows.";
    return role == Qt::DisplayRole ? QStringList{"Column", "Holds", "Spread"}[field] : QVariant();
}

QVariant ColumnList::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    const int column = cell.row();
    const ColumnKind kind = m_preview->columns[column].kind;
    if (role == Qt::ForegroundRole && cell.column() != Name) return inkFor(ticked(column));
    if (role == Qt::TextAlignmentRole) return aligned(cell.column() == Spread);
    if (role == Qt::CheckStateRole && cell.column() == Name) return ticked(column) ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::ToolTipRole && cell.column() == Name) return plainToolTip(title(column));
    if (role != Qt::DisplayRole) return {};
    if (cell.column() == Name) return title(column);
    if (cell.column() == Kind) return QStringList{"numbers", "text", "dates", "row no."}[static_cast<int>(kind)];
    return kind == ColumnKind::Number ? formatNumber(m_preview->deviations[column], 3) : QString();
}

Qt::ItemFlags ColumnList::flags(const QModelIndex& cell) const {
    return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsUserCheckable, cell.column() == Name);
}

bool ColumnList::setData(const QModelIndex& cell, const QVariant& value, int role) {
    if (role == Qt::CheckStateRole) setTicked({cell.row()}, value.toInt() == Qt::Checked);
    return role == Qt::CheckStateRole;
}

PreviewRows::PreviewRows(ColumnList& columns) : QAbstractTableModel(&columns), m_columns(&columns) {
    connect(&columns, &ColumnList::modelAboutToBeReset, this, [this] { beginResetModel(); });
    connect(&columns, &ColumnList::modelReset, this, [this] {
        m_rows = rowsOfPreview();
        endResetModel();
    });
    connect(&columns, &ColumnList::dataChanged, this, [this] {
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, m_columns->rowCount() - 1);
        if (m_rows > 0) Q_EMIT dataChanged(index(0, 0), index(m_rows - 1, m_columns->rowCount() - 1));
    });
}

QVariant PreviewRows::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) return QAbstractTableModel::headerData(section, orientation, role);
    if (section < 0 || section >= m_columns->rowCount()) return {};
    if (role == Qt::ForegroundRole) return inkFor(m_columns->ticked(section));
    if (role == Qt::ToolTipRole) return plainToolTip(m_columns->title(section));
    if (role == Qt::TextAlignmentRole) return aligned(m_columns->preview().columns[section].kind == ColumnKind::Number);
    return role == Qt::DisplayRole ? m_columns->title(section) : QVariant();
}

QVariant PreviewRows::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    if (role == Qt::ForegroundRole || role == Qt::TextAlignmentRole)
        return headerData(cell.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    const QString text = oneLine(m_columns->preview().rows[cell.row()][cell.column()]);
    return role == Qt::DisplayRole || text.isEmpty() ? text : plainToolTip(text);
}

} // namespace lloyd
