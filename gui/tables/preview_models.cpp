#include "gui/tables/preview_models.h"

#include "app/tables/table_words.h"
#include "gui/widgets/plain_text.h"

#include <QGuiApplication>
#include <QPalette>

#include <algorithm>

namespace lloyd {
namespace {

QVariant inkFor(bool ticked) {
    return ticked ? QVariant() : QGuiApplication::palette().color(QPalette::PlaceholderText);
}

QVariant aligned(bool number) {
    return static_cast<int>(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

QString titleOf(Role role) {
    QString name = QString::fromUtf8(QByteArrayView(roleNames[static_cast<int>(role)]));
    return name.replace(0, 1, name.front().toUpper());
}

void ColumnList::setPreview(std::shared_ptr<const TablePreview> preview) {
    const bool resetting = preview->columns.size() != m_ticks.size() || preview->rows.size() != m_preview->rows.size();
    if (resetting) beginResetModel();
    m_preview = std::move(preview);
    if (resetting || m_preview->problem.empty()) m_ticks.assign(m_preview->columns.size(), false);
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

void ColumnList::chooseRole(int column, Role role) {
    Q_EMIT roleChosen(column, role);
    setTicked({column}, role == Role::Measure || (ticked(column) && (role == Role::Category || role == Role::Date)));
}

void ColumnList::announce() {
    if (rowCount() > 0) Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, FieldCount - 1));
}

int ColumnList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_ticks.size());
}

QVariant ColumnList::headerData(int field, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return aligned(false);
    if (role == Qt::ToolTipRole && field == RoleField)
        return "Measures are clustered. Tick a category or a date to cluster it too. Click a role to change it.";
    return role == Qt::DisplayRole ? QStringList{"Column", "Values", "Role", "Why"}[field] : QVariant();
}

QVariant ColumnList::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    const int column = cell.row();
    if (role == Qt::ForegroundRole && cell.column() == Reason) return inkFor(ticked(column));
    if (role == Qt::CheckStateRole && cell.column() == Name) return ticked(column) ? Qt::Checked : Qt::Unchecked;
    if ((role != Qt::DisplayRole && role != Qt::ToolTipRole) || cell.column() == Histogram) return {};
    QString text = cell.column() == Name ? title(column) : titleOf(roleOf(column));
    if (cell.column() == Reason) {
        text = QString::fromStdString(m_preview->preparation.roles[column].reason);
        const std::vector<Coding>& codings = m_preview->preparation.codings;
        const auto coding = std::ranges::find(codings, column, &Coding::column);
        if (coding != codings.end() && coding->logScale > 0) text += " with a long tail";
    }
    return role == Qt::DisplayRole ? text : plainToolTip(text);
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
