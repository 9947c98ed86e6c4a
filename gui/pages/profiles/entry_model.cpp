#include "gui/pages/profiles/entry_model.h"

#include "app/io/number_text.h"
#include "gui/widgets/plain_text.h"

#include <QFont>

namespace lloyd {

void EntryModel::show(PortraitsShown shown) {
    const bool resetting = shown.count() != m_shown.count() || shown.firstCluster() != m_shown.firstCluster();
    // An editor takes its text afresh when its cell alone changes, so a whole range is announced.
    if (resetting) beginResetModel();
    m_shown = std::move(shown);
    if (resetting)
        endResetModel();
    else if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, Stability));
}

QVariant EntryModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || role != Qt::DisplayRole) return {};
    return QStringList{"#", "Name", "Rows", "Stability"}.value(section);
}

QVariant EntryModel::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    const PortraitsShown::Entry entry = m_shown.entry(cell.row());
    const Soundness* soundness = entry.cluster < 0 ? nullptr : m_shown.soundness.get();
    const int column = cell.column();
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return QStringList{entry.cluster < 0 ? "" : QString::number(entry.cluster), entry.name,
                           formatCount(entry.rows()), soundness ? soundness->scoreText(entry.cluster) : ""}[column];
    if (role == Qt::DecorationRole && column == Number) return swatchOf(entry.color);
    if (role == Qt::TextAlignmentRole && column == Rows) return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    if (role == Qt::FontRole && column == Name && entry.suggested) {
        QFont italic;
        italic.setItalic(true);
        return italic;
    }
    if (role != Qt::ToolTipRole) return {};
    if (column == Rows)
        return formatShare(entry.rows() / static_cast<double>(entry.portrait->sizes.back())) + " of the rows";
    if (column == Stability) return soundness ? plainToolTip(soundness->method()) : QVariant();
    return plainToolTip(entry.name +
                        (entry.suggested ? "\nThis name is a suggestion. Double-click to take or change it." : ""));
}

Qt::ItemFlags EntryModel::flags(const QModelIndex& cell) const {
    const bool editable = m_shown.canName && cell.column() == Name && m_shown.entry(cell.row()).cluster >= 0;
    return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsEditable, editable);
}

bool EntryModel::setData(const QModelIndex& cell, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(cell).testFlag(Qt::ItemIsEditable)) return false;
    Q_EMIT renamed(m_shown.clusters->clusters->ids[m_shown.entry(cell.row()).cluster], value.toString());
    return true;
}

} // namespace lloyd
